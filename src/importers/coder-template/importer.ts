import { folderOf } from '../../formats/file-path.ts';
import { readModule } from '../../formats/hcl/module.ts';
import { setIn } from '../../formats/path.ts';
import { counted } from '../../formats/prose.ts';
import { readManifest } from '../../formats/terraform/fetched-modules.ts';
import { isFetched, manifestPath } from '../../formats/terraform/fetched-paths.ts';
import { readmePath } from '../../renderers/coder-template/readme.ts';
import { coder06 } from '../../schemas/coder-template/common.ts';
import type { Template } from '../../schemas/coder-template/template.ts';
import type { Resource } from '../../schemas/resource.ts';
import type { Importer, InputFile, SearchResult } from '../importer.ts';
import { readTemplate } from './read.ts';
import { coderBlock, sign } from './sign.ts';
import { pickTarget } from './target.ts';

const agentBlock = /^[ \t\ufeff]*resource[ \t]+"?coder_(external_)?agent\b/m;
/** Terraform's and Git's own working files, which are no part of a template. State holds secrets, too. */
const workingFile = /(^|\/)\.(terraform|git)\/|\.tfstate(\.|$)/;

export const coderTemplateImporter: Importer<Template> = {
  sign,
  readsFetchedModules: true,
  find(input, editing) {
    const files = input.filter(({ path }) => !workingFile.test(path));
    const roots = editing ? [''] : findRoots(files);
    const results = roots.map((root) => {
      const nested = roots.filter((other) => other !== root && other.startsWith(root));
      const own = files.filter(
        ({ path }) => path.startsWith(root) && !nested.some((other) => path.startsWith(other)),
      );
      return readFolder(
        root,
        [...own, ...fetchedIn(root, input)].map((file) => ({ ...file, path: file.path.slice(root.length) })),
        editing,
      );
    });
    return {
      found: results.flatMap(({ found }) => found),
      failures: results.flatMap(({ failures }) => failures),
    };
  },
  startOf: ({ layout }) => (layout?.readme === false ? { layout: { readme: false } } : {}),
};

/** The modules that `terraform init` has fetched for a template. They are only read, for their inputs and apps. */
function fetchedIn(root: string, files: readonly InputFile[]): InputFile[] {
  const manifest = files.find(({ path }) => path === root + manifestPath);
  if (!manifest) return [];
  const folders = new Set(readManifest(manifest.text).map(({ folder }) => root + folder));
  return [manifest, ...files.filter(({ path }) => folders.has(folderOf(path)) && isFetched(path))];
}

/** Folders with Coder's blocks. One inside another is its module, unless it has an agent and isn't called from there. */
function findRoots(files: readonly InputFile[]): string[] {
  const texts = new Map<string, string>();
  for (const { path, text } of files) {
    if (path.endsWith('.tf')) texts.set(folderOf(path), `${texts.get(folderOf(path)) ?? ''}\n${text ?? ''}`);
  }
  const folders = [...texts].filter(([, text]) => coderBlock.test(text));
  const isModuleOf = (folder: string, text: string, [outer, outerText]: [string, string]): boolean =>
    folder !== outer &&
    folder.startsWith(outer) &&
    (!agentBlock.test(text) || outerText.includes(`"./${folder.slice(outer.length, -1)}`));
  return folders
    .filter(([folder, text]) => !folders.some((outer) => isModuleOf(folder, text, outer)))
    .map(([folder]) => folder);
}

/** The whole folder comes along, since `coder templates push` uploads all of it. */
function readFolder(
  root: string,
  files: readonly InputFile[],
  editing: Resource<Template> | undefined,
): SearchResult<Template> {
  const module = readModule(files, { syntax: 'current' });
  if (module.failures.length > 0) {
    const failures = module.failures.map(({ fix, ...failure }) => ({
      ...failure,
      file: root + failure.file,
      ...(fix && {
        fix: { ...fix, textEdits: fix.textEdits?.map((edit) => ({ ...edit, file: root + edit.file })) },
      }),
    }));
    return { found: [], failures };
  }
  const { target, why } = pickTarget(module, editing?.target);
  const { values, kept } = readTemplate(module, target);
  const sources = files.map(({ path }) => path);
  // An export gives back the files that came, and no others.
  const addsNoReadme = editing ? editing.values.layout?.readme === false : !sources.includes(readmePath);
  return {
    found: [
      {
        name: root.split('/').at(-2) ?? 'template',
        target,
        root,
        values: addsNoReadme ? setIn(values, ['layout', 'readme'], false) : values,
        sources,
        kept,
        summary: `A Coder template${countsInWords(values)}, read for provider ${target === coder06 ? '0.6' : '2.x'} since ${why}.`,
      },
    ],
    failures: [],
  };
}

function countsInWords(template: Template): string {
  const counts = (['agents', 'parameters', 'apps', 'scripts', 'modules'] as const).flatMap((list) => {
    const count = template[list]?.length ?? 0;
    return count > 0 ? [counted(count, list.slice(0, -1))] : [];
  });
  return counts.length > 0 ? ` with ${new Intl.ListFormat('en-GB').format(counts)}` : '';
}
