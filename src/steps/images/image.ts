// What an image is made of.

/** `tag` starts with its colon, and `digest` with its `@`. Either may be empty. */
export interface Image {
  readonly name: string;
  readonly tag: string;
  readonly digest: string;
}

/** A colon before the last slash is a registry's port. */
export function splitImage(image: string): Image {
  const digest = /@[^/]*$/.exec(image)?.[0] ?? '';
  const rest = image.slice(0, image.length - digest.length);
  const colon = rest.indexOf(':', rest.lastIndexOf('/') + 1);
  return colon < 0 ? { name: rest, tag: '', digest } : { name: rest.slice(0, colon), tag: rest.slice(colon), digest };
}

/** A later step or tool may yet fill it in. */
export function isPlaceholder(text: string): boolean {
  return /[${<]/.test(text);
}

export function isValidImage(image: string): boolean {
  const { name, tag, digest } = splitImage(image);
  return (
    isPlaceholder(image) ||
    (/^[\w[][\w.:/[\]-]*$/.test(name) &&
      !name.includes('://') &&
      /^(?::\w[\w.-]{0,127})?$/.test(tag) &&
      /^(?:@[a-z\d+._-]+:[\w=-]+)?$/.test(digest))
  );
}
