import { fromBase64, toText } from '../../formats/bytes.ts';

/** Such as the value of `command=`, which may hold anything. */
const quotedOption = /="(?:\\"|[^"])*"/g;
const keyLine = /(?:^|\s)((?:sk-)?(?:ssh|ecdsa)-[\w@.-]+)\s+(\S+)/;

export function isPrivateKey(text: string): boolean {
  return /-----BEGIN [A-Z ]*PRIVATE KEY-----|^PuTTY-User-Key-File/.test(text);
}

/** Why sshd would pass over a line of `authorized_keys`, if it would. */
export function keyFault(line: string): string | undefined {
  const [, type, encoded = ''] = keyLine.exec(line.replace(quotedOption, '')) ?? [];
  if (/\.\.\.|…|^<.*>$|^[A-Z]+(_[A-Z]+)+$/.test(type ? encoded : line))
    return 'is a placeholder, or is cut short';
  if (!type) {
    if (/\.pub$/.test(line)) return "is a file's name rather than its contents";
    return "doesn't have the form ssh-ed25519 AAAA…";
  }
  const fields = fieldsOf(encoded);
  const inner = fields?.[0] && toText(fields[0]);
  if (inner === undefined || !fields) return 'is cut short or damaged';
  if (inner !== type) return `says ${type}, but holds a key of another type`;
  // A certificate also holds plain integers, which don't divide into fields.
  const least = type === 'ssh-ed25519' ? 2 : 3;
  return type.includes('-cert-') || (fields.length >= least && isWhole(fields, encoded))
    ? undefined
    : 'is cut short or damaged';
}

/** A key is a row of fields, each after its length in four bytes. These are the complete ones. */
function fieldsOf(encoded: string): Uint8Array[] | undefined {
  const bytes = fromBase64(encoded);
  if (!bytes) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const fields: Uint8Array[] = [];
  for (let at = 0; at + 4 <= bytes.length; ) {
    const end = at + 4 + view.getUint32(at);
    if (end > bytes.length) break;
    fields.push(bytes.subarray(at + 4, end));
    at = end;
  }
  return fields;
}

function isWhole(fields: Uint8Array[], encoded: string): boolean {
  const size = fields.reduce((sum, { length }) => sum + 4 + length, 0);
  return encoded.length === Math.ceil(size / 3) * 4;
}
