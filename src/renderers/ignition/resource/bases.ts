import { toText } from '../../../formats/bytes.ts';
import type { Diagnostic } from '../../../formats/diagnostic.ts';
import { readWhileRendering } from '../../../formats/yaml/remembered.ts';
import { transpile } from '../transpile.ts';
import type { LocalFile } from '../transpiler.ts';
import { butaneSourceOf, mergedPathsIn } from './local-paths.ts';

type Files = Readonly<Record<string, LocalFile>>;

/** A files folder, as it is once Butane has been run on the base configs in it. */
export interface Bases {
  files: Files;
  /** The Ignition files that this made, by their paths in the folder. */
  built: Map<string, string>;
  /** Why some weren't made, by the same paths. */
  faults: Map<string, string>;
}

/** Where a config merges `base.ign` and the folder has only `base.bu`, that is transpiled first. */
export function withBases(configs: readonly string[], folder: Files): Bases {
  const files = { ...folder };
  const bases: Bases = { files, built: new Map(), faults: new Map() };
  const build = (path: string, merging: readonly string[]): void => {
    const source = butaneSourceOf(path) ?? '';
    if (Object.hasOwn(files, path) || bases.faults.has(path) || !Object.hasOwn(folder, source)) return;
    if (merging.includes(source)) {
      const circle = [...merging.slice(merging.indexOf(source)), source].join(' → ');
      bases.faults.set(path, `These configs merge each other in a circle: ${circle}.`);
      return;
    }
    const { contents = '' } = folder[source] ?? {};
    const text = typeof contents === 'string' ? contents : (toText(contents) ?? '');
    const inner = mergedPathsIn(text);
    for (const other of inner) build(other, [...merging, source]);
    const { output, diagnostics } = transpile(
      { main: { name: source, text }, files, read: readWhileRendering },
      'butane',
    );
    if (output === null) {
      const error = diagnostics.find(({ severity }) => severity === 'error');
      const own = `${path} is made from ${source}, which has an error on line ${error?.line}: ${error?.message}`;
      bases.faults.set(path, inner.map((other) => bases.faults.get(other)).find(Boolean) ?? own);
      return;
    }
    // As `butane -o` writes it, so that running Butane twice gives the same bytes.
    files[path] = { contents: `${output}\n` };
    bases.built.set(path, `${output}\n`);
  };
  for (const path of configs.flatMap(mergedPathsIn)) build(path, []);
  return bases;
}

/** Says why a merged file is missing, where it was to be made from a base. */
export function explainBase(problem: Diagnostic, { faults }: Bases): Diagnostic {
  const fault =
    problem.code === 'local-missing' && [...faults].find(([path]) => problem.message.includes(`${path}"`));
  return fault ? { ...problem, code: 'base-not-built', message: fault[1] } : problem;
}
