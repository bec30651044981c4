import { getIn, isRecord, type Path, type Values } from '../../../formats/path.ts';
import { isEmpty } from '../../../schemas/fit.ts';
import { clcConfig } from '../../../schemas/ignition/clc/config.ts';
import type { ClcVerification } from '../../../schemas/ignition/clc/ignition.ts';
import type { ClcTarget } from '../../../schemas/ignition/clc/targets.ts';
import type { UpgradeNote } from '../../importer.ts';
import { EmbeddedFiles } from './embedded.ts';
import { JsonReader, jsonPath, type Reshaper } from './read-json.ts';

/** The provider that writes each minor version of Ignition 2, or the nearest that one does. */
const targetsByMinor: readonly ClcTarget[] = ['ct-0.2', 'ct-0.3', 'ct-0.3', 'ct-0.11', 'ct-0.11'];

const sourceOnly = new Set('etcd flannel docker update locksmith inline remote local'.split(' '));

export function targetFor(minor: number, json: Values): ClcTarget | undefined {
  const target = targetsByMinor[minor];
  const links = getIn(json, ['storage', 'links']);
  // Ignition came to accept these in every spec, but provider 0.3 is older than that.
  const hasRelativeLink =
    Array.isArray(links) && links.some((link) => !link?.hard && !/^\//.test(link?.target));
  return target && hasRelativeLink ? 'ct-0.11' : target;
}

export function toClc(json: Values, target: ClcTarget, notes: UpgradeNote[]): Values {
  const embedded = new EmbeddedFiles();
  const reshape: Reshaper['reshape'] = (object, _, path) => {
    if (path.length <= 1) return { ...object, version: undefined };
    switch (path.findLast((step) => typeof step === 'string')?.toLowerCase()) {
      case 'contents':
        return contents(object, embedded.uncompressedTextOf(object, path));
      case 'verification':
        return { ...object, hash: verificationOf(object)?.hash };
      case 'partitions':
        return partition(object, path, notes);
      case 'files':
      case 'directories':
        if (target !== 'ct-0.2' && object.mode === undefined) notes.push(unsetMode(object, path));
        return object;
      default:
        return object;
    }
  };
  return new JsonReader({ target }, { sourceOnly, reshape }, notes).read(clcConfig, json, []) as Values;
}

function contents({ source, compression, verification, ...rest }: Values, text: string | undefined): Values {
  const download = text === undefined ? { url: source, compression } : {};
  const remote = Object.fromEntries(
    Object.entries({ ...download, verification: verificationOf(verification) }).filter(([, value]) => value),
  );
  return { ...rest, inline: text || undefined, remote: isEmpty(remote) ? undefined : remote };
}

function verificationOf(json: unknown): ClcVerification | undefined {
  const [, algorithm, sum] = /^([^-]*)-(.*)$/s.exec(isRecord(json) ? String(json.hash) : '') ?? [];
  return algorithm === undefined ? undefined : { hash: { function: algorithm as 'sha512', sum } };
}

function partition(object: Values, path: Path, notes: UpgradeNote[]): Values | undefined {
  const { size, start, sizemib, startmib, shouldexist, ...rest } = object;
  if (shouldexist === false) {
    const why = "It deletes a partition, which a Container Linux Config can't do.";
    notes.push({ outcome: 'dropped', what: jsonPath(path), why });
    return undefined;
  }
  return { ...rest, size: sizeText(sizemib, size), start: sizeText(startmib, start) };
}

function sizeText(mebibytes: unknown, sectors: unknown): string | undefined {
  if (mebibytes === 0) return '0';
  const bytes = typeof mebibytes === 'number' ? mebibytes * 2 ** 20 : Number(sectors) * 512;
  if (!bytes) return undefined;
  const power = [4, 3, 2, 1].find((candidate) => bytes % 1024 ** candidate === 0) ?? 0;
  return `${bytes / 1024 ** power}${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}

function unsetMode(object: Values, path: Path): UpgradeNote {
  return {
    outcome: 'changed',
    what: typeof object.path === 'string' ? object.path : jsonPath(path),
    why: 'It has no mode, which is 0000 to Ignition 2. The transpiler fills in the usual one.',
  };
}
