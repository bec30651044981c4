import { fromBase64 } from '../../formats/bytes.ts';
import { folderOf } from '../../formats/file-path.ts';
import type { HclItem } from '../../formats/hcl/tree.ts';
import { objectsIn } from '../../formats/yaml/objects.ts';
import { factsOf, isTemplate, likeness, treeOf } from '../../formats/yaml/patch/compare.ts';
import { readYaml } from '../../formats/yaml/read.ts';
import type { YamlTree } from '../../formats/yaml/tree.ts';
import { languageOf } from '../../renderers/language.ts';
import type { Document, RenderedFile } from '../../renderers/renderer.ts';
import { patchSourcesBy } from '../../renderers/sources.ts';
import { guessedLineage } from './guess.ts';

interface ImportedFiles {
  files: Record<string, string>;
  /** In base64. */
  binaries?: Record<string, string>;
}

/**
 * The files of a format-1 resource: its imported text, patched by the difference between the values that the text
 * stood for and its latest. Files that no document describes come along as they are.
 */
export function format1Sources(origin: ImportedFiles, before: Document[], after: Document[]): RenderedFile[] {
  const texts = new Map(Object.entries(origin.files));
  const placed = before.map((document) =>
    document.format === 'yaml'
      ? { ...document, index: indexOfLikest(texts.get(document.path) ?? '', document.root) }
      : withoutHints(document),
  );
  const files = patchSourcesBy(guessedLineage, texts, placed, after.map(withoutHints));

  const modules = new Set(
    [...before, ...after].flatMap(({ format, path }) => (format === 'hcl' ? folderOf(path) : [])),
  );
  const written = new Set([...before, ...files].map(({ path }) => path));
  const isAsset = (path: string): boolean =>
    !written.has(path) && !(path.endsWith('.tf') && modules.has(folderOf(path)));
  return [
    ...files,
    ...[...texts].flatMap(([path, text]) => (isAsset(path) ? asset(path, text) : [])),
    ...Object.entries(origin.binaries ?? {}).map(([path, base64]) => ({
      ...asset(path, ''),
      bytes: fromBase64(base64),
    })),
  ];
}

/** The hints that let a tree stand for hand-written HCL came after format 1. */
function withoutHints(document: Document): Document {
  const plain = (item: HclItem): HclItem[] => {
    if (item.type === 'attribute') return [{ ...item, wiring: undefined, shared: undefined }];
    if (item.type !== 'block') return [item];
    const { rows: _rows, key: _key, shared: _shared, part: _part, unwritten, ...block } = item;
    return unwritten ? [] : [{ ...block, body: item.body.flatMap(plain) }];
  };
  return document.format === 'hcl' ? { ...document, body: document.body.flatMap(plain) } : document;
}

/** Format 1 didn't store which of a file's objects was the resource's own. */
function indexOfLikest(text: string, tree: YamlTree): number | undefined {
  if (!/[\r\n](---|\.\.\.)|items/.test(text)) return undefined;
  const objects = objectsIn(readYaml(text, { allDocuments: true, template: isTemplate(tree) }).documents);
  const facts = factsOf(tree);
  const scores = objects.map((object) => likeness(facts, factsOf(treeOf(object))));
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return best > 0 ? scores.indexOf(best) : undefined;
}

/** Format 1 didn't store modes, so a script is known by its first line. */
function asset(path: string, text: string): RenderedFile {
  return {
    path,
    language: languageOf(path),
    role: 'asset',
    text,
    spans: [],
    executable: text.startsWith('#!'),
  };
}
