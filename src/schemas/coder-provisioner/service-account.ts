const suffix = '-provisioner';
const maxLength = 63;

/** What the operator calls a provisioner's service account. It shortens a long name, and adds a hash of it. */
export function serviceAccountOf(name: string): string {
  if (name.length + suffix.length <= maxLength) return name + suffix;
  const tail = `-${fnv1a(name).toString(16).padStart(8, '0')}${suffix}`;
  return name.slice(0, maxLength - tail.length) + tail;
}

function fnv1a(ascii: string): number {
  return (
    [...ascii].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 0x01000193), 0x811c9dc5) >>> 0
  );
}
