import { isUtf8 } from 'node:buffer';

export function toBase64(content: string | Uint8Array): string {
  return Buffer.from(content).toString('base64');
}

/** Undefined for what Kubernetes would refuse; Node itself skips what it cannot read. */
export function fromBase64(encoded: string): Buffer | undefined {
  const joined = encoded.replace(/[\r\n]/g, '');
  return joined.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(joined) ? Buffer.from(joined, 'base64') : undefined;
}

export function textIn(bytes: Buffer | undefined): string | undefined {
  return bytes && isUtf8(bytes) ? bytes.toString() : undefined;
}
