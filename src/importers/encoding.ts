/** The text of a file that isn't UTF-8, as far as it takes to see what the file is. */
export function roughText(bytes: Uint8Array): string {
  const head = bytes.subarray(0, 2 ** 16);
  if (head[0] === 0xff && head[1] === 0xfe) return new TextDecoder('utf-16le').decode(head);
  if (head[0] === 0xfe && head[1] === 0xff) return new TextDecoder('utf-16be').decode(head);
  return new TextDecoder().decode(head);
}

/** Why some bytes aren't text that Kindling reads. */
export function describeBytes(bytes: Uint8Array): string {
  const head = String.fromCharCode(...bytes.subarray(0, 512));
  if (/^(\xff\xfe|\xfe\xff)/.test(head)) return 'It is UTF-16 text, as PowerShell writes. Save it as UTF-8.';
  if (head.startsWith('ustar', 257)) return 'It is a tar archive. Unpack it, and import the folder.';
  return bytes.includes(0)
    ? 'It is a binary file.'
    : "It isn't UTF-8: a binary, or text in an older encoding. Save text as UTF-8.";
}
