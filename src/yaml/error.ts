/** Text that cannot be read. The reason never quotes a value, as that may be a secret. */
export class YamlError extends Error {
  constructor(
    reason: string,
    readonly offset: number,
  ) {
    super(reason);
  }
}
