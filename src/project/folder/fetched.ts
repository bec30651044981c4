import { toText } from '../../formats/bytes.ts';
import { readManifest } from '../../formats/terraform/fetched-modules.ts';
import { isFetched, manifestPath } from '../../formats/terraform/fetched-paths.ts';
import { type FolderFile, type FolderSource, Unreadable } from './source.ts';

const maxFileBytes = 4 * 2 ** 20;

/** The list of modules that `terraform init` has fetched in a directory, and their code. Mostly there is none. */
export async function readFetched(source: FolderSource, directory: string): Promise<FolderFile[]> {
  const readAll = async (folder: string): Promise<FolderFile[]> => {
    const entries = await source.list(directory + folder);
    const paths = entries.flatMap(({ name, type }) => (type === 'file' ? directory + folder + name : []));
    return Promise.all(paths.filter(isFetched).map((path) => source.read(path, maxFileBytes)));
  };
  // Each step is listed, so that each is watched, and a later `terraform init` shows.
  if ((await orNone(source.list(`${directory}.terraform/`))).length === 0) return [];
  const top = await orNone(readAll('.terraform/modules/'));
  const manifest = top.find(({ path }) => path === directory + manifestPath);
  if (!manifest) return [];
  const folders = new Set(readManifest(toText(manifest.bytes)).map(({ folder }) => folder));
  // A module is taken whole or not at all, since a part of it would seem to lack inputs.
  return [manifest, ...(await Promise.all([...folders].map((folder) => orNone(readAll(folder))))).flat()];
}

function orNone<Item>(reading: Promise<Item[]>): Promise<Item[]> {
  return reading.catch((error: unknown) => (error instanceof Unreadable ? [] : Promise.reject(error)));
}
