/** Whether the text has a part that another tool, or a later run, has yet to fill. */
export function hasPlaceholder(text: string): boolean {
  return /\$[({A-Z_]|\{\{|<[-\w.:/#]+>|%\w+%|__[A-Z\d_]+__/.test(text);
}
