import { fromGoBase64, toBytes, toText } from './bytes.ts';
import { rememberLarge } from './remember.ts';

const escapes = Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  return /[\w.!~*'()-]/.test(character) ? character : `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
});

/** The bytes as the Go tools write them after `data:,`. */
export function percentEncode(contents: string | Uint8Array): string {
  const bytes = toBytes(contents);
  // Adding to a string byte by byte would leave megabytes of pieces for the garbage collector.
  const encoded = new Uint8Array(percentEncodedLength(bytes));
  let length = 0;
  for (const byte of bytes) {
    const written = escapes[byte] ?? '';
    for (let at = 0; at < written.length; at++) encoded[length++] = written.charCodeAt(at);
  }
  return toText(encoded) ?? '';
}

/** The length of `percentEncode(bytes)`, without building it. */
export function percentEncodedLength(bytes: Uint8Array): number {
  let length = 0;
  for (const byte of bytes) length += escapes[byte]?.length ?? 0;
  return length;
}

const token = "[!#-'*+.0-9A-Z^-~-]";
const topLevelType = `(?:[xX]-|text|image|audio|video|application|message|multipart)${token}*`;
const parameter = `;${token}+=(?:(?:(?!%)${token}|%[0-9a-fA-F]{2})+|"(?:[\\t !#-[\\]-~]|\\\\[abfnrtv"\\\\])*")`;
const header = new RegExp(`^data:(?:${topLevelType}/${token}*)?(?:${parameter})*(;base64)?,`);

/** The bytes in a data URL, or `undefined` where Ignition would refuse it. */
export const decodeDataUrl = rememberLarge((url: string): Uint8Array | undefined => {
  const [head, base64] = header.exec(url) ?? [];
  if (head === undefined) return undefined;
  const payload = url.slice(head.length);
  if (!base64) return percentDecode(payload);
  return payload.includes('\r') ? undefined : fromGoBase64(payload);
});

function percentDecode(payload: string): Uint8Array | undefined {
  if (/[^\w!$-;=?@~]|%(?![0-9a-fA-F]{2})/.test(payload)) return undefined;
  const bytes = new Uint8Array(payload.length);
  let length = 0;
  for (let at = 0; at < payload.length; ) {
    const escaped = payload[at] === '%';
    bytes[length++] = escaped ? Number.parseInt(payload.slice(at + 1, at + 3), 16) : payload.charCodeAt(at);
    at += escaped ? 3 : 1;
  }
  return bytes.subarray(0, length);
}
