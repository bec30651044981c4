import { toText } from '../../../formats/bytes.ts';
import { commonFolder, fileNameOf, folderOf } from '../../../formats/file-path.ts';
import { freeName } from '../../../formats/free-name.ts';
import { isFetched } from '../../../formats/terraform/fetched-paths.ts';
import { Repo, type RepoFile } from '../../../formats/terraform/repo.ts';
import { toIdentifier } from '../common.ts';
import type { Template } from '../template.ts';
import { type Call, callOf } from './call.ts';
import { inputsIn } from './signature.ts';

interface Dropped {
  path: string;
  bytes: Uint8Array;
}

/** Where a module's files go in a template, and a call of it. Throws an error for the user where they are no module. */
export function droppedModule(
  dropped: readonly Dropped[],
  template: Template,
  present: readonly RepoFile[],
): { files: Dropped[]; call: Call } {
  const own = dropped.filter(({ path }) => !isFetched(path));
  const top = commonFolder(own.map(({ path }) => folderOf(path)));
  const name = freeName(
    toIdentifier(fileNameOf(top.slice(0, -1)) || 'module'),
    (candidate) => present.some(({ path }) => path.startsWith(`modules/${candidate}/`)),
    '_',
  );
  const files = own.map(({ path, bytes }) => ({ path: `modules/${name}/${path.slice(top.length)}`, bytes }));
  const repo = new Repo(files.map(({ path, bytes }) => ({ path, text: toText(bytes) })));
  const declarations = repo.declarations(`modules/${name}/`);
  const [failure] = declarations.whole.failures;
  if (failure) throw new Error(`${fileNameOf(failure.file ?? '')}, line ${failure.line}: ${failure.message}`);
  if (declarations.whole.files.length === 0)
    throw new Error('A module has .tf files at the top of its folder.');
  return {
    files,
    call: callOf({ name, source: `./modules/${name}`, inputs: inputsIn(declarations) }, template),
  };
}
