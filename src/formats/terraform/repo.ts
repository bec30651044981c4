import type { Diagnostic } from '../diagnostic.ts';
import { fileNameOf, folderOf, resolvePath } from '../file-path.ts';
import { addTo } from '../groups.ts';
import { blocksOf, type Module, type ModuleBlock, readModule } from '../hcl/module.ts';
import { plainArgument } from '../hcl/values.ts';
import { rememberEach } from '../remember.ts';
import { Declarations } from './declarations.ts';
import { type FetchedModule, isFetchedFor, readManifest } from './fetched-modules.ts';
import { manifestPath } from './fetched-paths.ts';
import { readJsonFile } from './json-syntax.ts';

/** Finds calls of local modules without parsing. */
export const anyLocalSource = /source\s*=\s*"(\.[^"\n]*)/;

/** `text` is unset for a binary, and for a file that hasn't been read. */
export interface RepoFile {
  path: string;
  text?: string;
}

/** The files that Terraform would run in. It parses a module when that is first asked for. */
export class Repo {
  private readonly files = new Map<string, RepoFile>();
  private readonly folders = new Map<string, RepoFile[]>();
  private readonly modules = new Map<string, Declarations>();
  private readonly fetched = new Map<string, FetchedModule[]>();
  private brokenCalls?: Map<string | undefined, Diagnostic>;
  private calls?: Map<string, ModuleBlock[]>;

  constructor(files: Iterable<RepoFile>) {
    for (const file of files) {
      this.files.set(file.path, file);
      addTo(this.folders, folderOf(file.path), file);
    }
  }

  file(path: string): RepoFile | undefined {
    return this.files.get(path);
  }

  /** Directly in a folder. Folders are empty, or end in a slash. */
  filesIn(folder: string): readonly RepoFile[] {
    return this.folders.get(folder) ?? [];
  }

  /** In a folder, and in those below it. */
  filesUnder(folder: string): RepoFile[] {
    return [...this.folders].flatMap(([other, files]) => (other.startsWith(folder) ? files : []));
  }

  /** The folders that have a `.tf` file, of those whose text matches. */
  moduleFolders(pattern = /^/): string[] {
    const matches = ({ path, text }: RepoFile): boolean =>
      path.endsWith('.tf') && text !== undefined && pattern.test(text);
    return [...this.folders].flatMap(([folder, files]) => (files.some(matches) ? [folder] : [])).sort();
  }

  declarations(folder: string): Declarations {
    const read = (): Declarations => {
      const files = this.filesIn(folder);
      const json = files.flatMap(({ path, text }) =>
        /^[^.].*\.tf\.json$/.test(fileNameOf(path)) && text !== undefined ? readJsonFile(path, text) : [],
      );
      return new Declarations(readModule(files, { folder }), json);
    };
    const found = this.modules.get(folder) ?? read();
    this.modules.set(folder, found);
    return found;
  }

  /** What `terraform init` has fetched in `root` for a call, which is known by its `key` there. */
  fetchedFor(call: ModuleBlock, root: string, key: string): FetchedModule | undefined {
    const listed = this.fetched.get(root) ?? readManifest(this.file(root + manifestPath)?.text);
    this.fetched.set(root, listed);
    const [source = '', pin] = ['source', 'version'].map((name) => plainArgument(call, name));
    const found = listed.find((module) => module.key === key && isFetchedFor(module, source, pin));
    return found && this.filesIn(root + found.folder).length > 0 ? found : undefined;
  }

  /** The `module` blocks whose source is this folder. */
  callsOf(folder: string): readonly ModuleBlock[] {
    if (!this.calls) {
      this.calls = new Map();
      for (const caller of this.moduleFolders(anyLocalSource)) {
        for (const block of blocksOf(this.declarations(caller).module, 'module')) {
          const called = calledFolder(block);
          if (called !== undefined) addTo(this.calls, called, block);
        }
      }
    }
    return this.calls.get(folder) ?? [];
  }

  /** Why a file that seems to call this folder doesn't parse. */
  brokenCallOf(folder: string): Diagnostic | undefined {
    this.brokenCalls ??= new Map(
      this.moduleFolders(anyLocalSource).flatMap((caller) =>
        this.declarations(caller).module.failures.flatMap((failure) => {
          const sources =
            this.file(failure.file ?? '')?.text?.matchAll(new RegExp(anyLocalSource, 'g')) ?? [];
          return Array.from(sources, ([, source = '']) => [folderAt(caller, source), failure] as const);
        }),
      ),
    );
    return this.brokenCalls.get(folder);
  }

  /** The files of variables that Terraform loads unasked, the weakest first. */
  variableFiles(folder: string): RepoFile[] {
    const rank = ({ path }: RepoFile): number => Number(/\.auto\.tfvars(\.json)?$/.test(path));
    return this.filesIn(folder)
      .filter(({ path }) => /^(terraform|.*\.auto)\.tfvars(\.json)?$/.test(fileNameOf(path)))
      .sort((a, b) => rank(a) - rank(b) || (a.path < b.path ? -1 : 1));
  }
}

/** One for each list of files, which must not change afterwards. */
export const repoOf = rememberEach((files: readonly RepoFile[]) => new Repo(files));

export function moduleIn(files: readonly RepoFile[], folder = ''): Module {
  return repoOf(files).declarations(folder).module;
}

/** The `source` of a `module` block, where it is a local path. */
export function localSource(block: ModuleBlock): string | undefined {
  const source = plainArgument(block, 'source');
  return source && /^\.\.?(\/|$)/.test(source) ? source : undefined;
}

export function calledFolder(block: ModuleBlock): string | undefined {
  const source = localSource(block);
  return source && folderAt(folderOf(block.file.path), source);
}

function folderAt(caller: string, source: string): string | undefined {
  const path = resolvePath(caller, source);
  return path && `${path}/`;
}
