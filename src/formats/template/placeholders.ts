import type { TemplateValue } from './types.ts';
import { Unknown, unknownIn } from './unknown.ts';
import { isObject, withKindOf } from './values.ts';

/** Every placeholder that is free text starts with this. The others are from ranges kept for documentation. */
export const placeholderMark = 'placeholder';

/** The longest label of a host name, less the mark. */
const maxSlug = 50;
/** An Ed25519 key of 32 zero bytes. */
const emptyKey = `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI${'A'.repeat(43)}`;

type Make = (slug: string, serial: number) => string;

/** By how a name ends, once it is in lower case with dashes. The first match counts. */
const byName: [RegExp, Make][] = [
  [/(ssh|authorized|public|pub)-?keys?(-openssh)?$/, (slug) => `${emptyKey} ${placeholderMark}-${slug}`],
  [/\b(cidr|cidr-block|subnet)s?$/, () => '192.0.2.0/24'],
  [/\b(net|subnet-)?mask$/, () => '255.255.255.0'],
  [/\bmac(-address)?$/, (_, serial) => `00:00:5e:00:53:${serial.toString(16).padStart(2, '0')}`],
  [/\bipv6(-address(es)?)?$/, (_, serial) => `2001:db8::${serial.toString(16)}`],
  [
    /\b(ips?|ipv4|ipv4-address-private|addr|address(es)?|gateway|nameservers?|dns-servers?)$/,
    (_, serial) => `192.0.2.${serial}`,
  ],
  [/\b(url|uri|endpoint)s?$/, (slug) => `https://${placeholderMark}.invalid/${slug}`],
  [/\bports?$/, (_, serial) => String(49151 + serial)],
  [/\b(size|mib|mb|gib|gb|bytes|memory)$/, () => '1024'],
  [/\b(count|index|replicas|cpus|cores|uid|gid|mtu|seconds|timeout)$/, () => '1'],
];

/** Text to show for a missing value: of the kind that its name suggests, and always the same for one name. */
export function placeholderText(name: string): string {
  const slug = slugOf(name);
  const make = byName.find(([pattern]) => pattern.test(slug.replace(/(-\d+)+$/, '')))?.[1];
  return make ? make(slug, serialOf(name)) : markedText(name);
}

/** Text that is valid as a host, user, file or unit name. */
export function markedText(name: string): string {
  return `${placeholderMark}-${slugOf(name)}`;
}

export function placeholderNumber(name: string): number {
  return Number(placeholderText(name)) || 1;
}

/** A value with a placeholder for each unknown in it. */
export function withPlaceholders(value: TemplateValue): TemplateValue {
  if (value instanceof Unknown) {
    if (value.standIn !== undefined) return withPlaceholders(value.standIn);
    const isPlural = /[^su]s$|addresses$/.test(value.name);
    return isPlural ? [placeholderText(value.name)] : placeholderText(value.name);
  }
  if (!unknownIn(value)) return value;
  if (Array.isArray(value)) return withKindOf(value, value.map(withPlaceholders));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withPlaceholders(part)]));
}

/** What an unknown may be taken for, the likeliest first. Their parts can be unknown still. */
export function guessesAt(unknown: Unknown): TemplateValue[] {
  const { name, standIn } = unknown;
  return [
    ...(standIn === undefined ? [] : [standIn]),
    [unknown.anyItem()],
    { [markedText(name)]: unknown.anyItem('value') },
    placeholderText(name),
    placeholderNumber(name),
    true,
    placeholderText('cidr'),
  ];
}

function slugOf(name: string): string {
  const words = name.replace(/^(var|local|data|module)\./, '').toLowerCase();
  return (words.match(/[a-z\d]+/g) ?? ['value']).join('-').slice(-maxSlug).replace(/^-/, '');
}

/** From 1 to 254. Names that differ only in a last index never share one, so a cluster's addresses differ. */
function serialOf(name: string): number {
  const [, index = '0'] = /\[(\d+)\][^[]*$/.exec(name) ?? [];
  let hash = 0;
  for (const letter of name.replace(/\[\d+\](?=[^[]*$)/, ''))
    hash = (hash * 31 + letter.charCodeAt(0)) % 65521;
  return ((hash + Number(index)) % 254) + 1;
}
