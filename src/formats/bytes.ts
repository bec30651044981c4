const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const maxArguments = 2 ** 14;

export function toBytes(contents: string | Uint8Array): Uint8Array {
  return typeof contents === 'string' ? encoder.encode(contents) : contents;
}

/** A text's size in UTF-8. Megabytes of ASCII, as in an embedded file, aren't copied to be counted. */
export function byteLength(text: string): number {
  return /[\u0080-\uffff]/.test(text) ? toBytes(text).length : text.length;
}

/** The UTF-8 text of some bytes, with its byte order mark, or `undefined` for a binary. */
export function toText(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

export function toBase64(contents: string | Uint8Array): string {
  const bytes = toBytes(contents);
  let binary = '';
  for (let at = 0; at < bytes.length; at += maxArguments)
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + maxArguments));
  return btoa(binary);
}

/** `undefined` where the text isn't base64. */
export function fromBase64(text: string): Uint8Array | undefined {
  try {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
    return bytes;
  } catch {
    return undefined;
  }
}

/** Go's decoder skips line ends, but wants padding and takes no other white space. */
export function fromGoBase64(text: string): Uint8Array | undefined {
  const joined = text.replace(/[\r\n]/g, '');
  return joined.length % 4 === 0 && !/[^A-Za-z0-9+/=]/.test(joined) ? fromBase64(joined) : undefined;
}

export function sameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a?.length === b?.length && (a?.every((byte, at) => byte === b?.[at]) ?? true);
}
