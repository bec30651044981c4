import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { decodeDataUrl } from '../../formats/data-url.ts';
import { gunzip, isGzip } from '../../formats/gzip/gunzip.ts';
import type { Path } from '../../formats/path.ts';
import { rememberLarge } from '../../formats/remember.ts';
import type { Remedy } from '../../schemas/machine.ts';
import type { Item, Resource } from './config.ts';
import type { Log } from './log.ts';

const hashes = new Map(Object.entries({ sha256, sha512 }));
const unpack = rememberLarge(gunzip);

export function isRemote({ source }: Resource): boolean {
  return Boolean(source) && !source?.startsWith('data:');
}

/** Unpacks and verifies the resource that `steps` lead to in an item. `undefined` where its bytes aren't known. */
export function fetchContents(resource: Resource, item: Item, steps: Path, log: Log): Uint8Array | undefined {
  const { source, compression } = resource;
  const stored = source ? decodeDataUrl(source) : new Uint8Array();
  if (compression !== 'gzip' || !source) return stored && verified(stored, resource, item, steps, log);
  if (stored && isGzip(stored)) {
    const bytes = unpack(stored);
    return bytes && verified(bytes, resource, item, steps, log);
  }
  if (inheritsCompression(resource, item, steps, log)) {
    // The server may well send gzip for such a name.
    if (!stored && /\.t?gz\b|gzip/.test(source)) return undefined;
    const message =
      'These contents replace long inline text, which was gzipped, and they keep its `compression: gzip`. Ignition fails to unpack them, and the boot stops. Set `compression: ""`.';
    const remedy = { title: 'Set no compression', beside: 'source', key: 'compression', value: '' };
    log.add('inherited-gzip', item, [...steps, 'source'], message, { remedy });
  } else if (stored) {
    const message =
      "`compression` says what the contents are already, and these aren't gzip. Ignition fails to unpack them, and the boot stops.";
    const remedy = {
      title: 'Remove the compression',
      beside: 'compression',
      key: 'compression',
      value: undefined,
    };
    log.add('not-gzip', item, [...steps, 'compression'], message, { remedy });
  }
  return undefined;
}

/** Snippets are merged before the rehearsal, so there only the origins tell. */
function inheritsCompression(resource: Resource, { at, isEmbedded }: Item, steps: Path, log: Log): boolean {
  if (resource.inheritsCompression) return true;
  if (!at || isEmbedded) return false;
  const [source, compression] = ['source', 'compression'].map(
    (key) => log.trace([...at, ...steps, key]).origin,
  );
  return source?.file !== compression?.file && compression?.path.at(-1) !== 'compression';
}

function verified(bytes: Uint8Array, resource: Resource, item: Item, steps: Path, log: Log): Uint8Array {
  const [name = '', expected = ''] = resource.verification?.hash?.split('-') ?? [];
  const hash = resource.source && hashes.get(name);
  const actual = hash && bytesToHex(hash(bytes));
  if (actual && actual !== expected.toLowerCase()) {
    const unpacked = resource.compression === 'gzip' ? ' once they are unpacked' : '';
    const message = `The contents don't have this hash, so the boot stops. Theirs is ${name}-${actual.slice(0, 12)}…${unpacked}.`;
    // It may as well be the contents that are wrong.
    const remedy: Remedy = {
      title: 'Use the hash of these contents',
      beside: 'hash',
      key: 'hash',
      value: `${name}-${actual}`,
      guess: true,
    };
    log.add('hash-mismatch', item, [...steps, 'verification', 'hash'], message, { remedy });
  }
  return bytes;
}
