import { gzipSync } from 'fflate';
import { fromBase64, toBase64, toBytes, toText } from '../formats/bytes.ts';
import { gunzip } from '../formats/gzip/gunzip.ts';
import { type Project, sharePrefix } from './project.ts';
import { type ProjectReading, readProject } from './project-file.ts';
import { toShared } from './stored.ts';

const maxUnpackedBytes = 16 * 2 ** 20;

/** A URL fragment that holds a project file, gzipped, in URL-safe base64. */
export function shareFragment(project: Project): string {
  const file = JSON.stringify(toShared(project));
  const packed = toBase64(gzipSync(toBytes(file), { level: 9, mtime: 0 }));
  return sharePrefix + packed.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function readShareFragment(fragment: string): ProjectReading {
  const packed = fromBase64(fragment.slice(sharePrefix.length).replaceAll('-', '+').replaceAll('_', '/'));
  const unpacked = packed && gunzip(packed, maxUnpackedBytes);
  try {
    return readProject(JSON.parse((unpacked && toText(unpacked)) ?? ''));
  } catch {
    return { problem: 'It is cut short or damaged, or unpacks to more than 16 MB. Ask for the link again.' };
  }
}
