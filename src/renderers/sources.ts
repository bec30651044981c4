import { folderOf } from '../formats/file-path.ts';
import { type HclLineage, byField as hclByField } from '../formats/hcl/patch/lineage.ts';
import { patchHcl } from '../formats/hcl/patch.ts';
import type { HclItem } from '../formats/hcl/tree.ts';
import { writeHcl } from '../formats/hcl/write.ts';
import { type FormerField, type Path, pathKey, sameField } from '../formats/path.ts';
import { rememberEach } from '../formats/remember.ts';
import type { SpannedText } from '../formats/spans.ts';
import { type YamlLineage, byField as yamlByField } from '../formats/yaml/patch/lineage.ts';
import { patchYaml } from '../formats/yaml/patch.ts';
import { writeYaml } from '../formats/yaml/write.ts';
import type { Document, HclDocument, RenderedFile } from './renderer.ts';

/** Says what each document, and each part of one, was before an edit. */
export interface Lineage {
  documents(before: readonly Document[], after: readonly Document[]): (Document | undefined)[];
  yaml: YamlLineage;
  hcl: HclLineage;
}

export function writeSource(document: Document): RenderedFile {
  return source(document, serialize(document));
}

/**
 * Carries the difference between two sets of documents into the texts that the first was read from. It gives the
 * file of each document in `after`, and every `.tf` file of their module. With `before === after`, it only finds spans.
 */
export function patchSources(
  texts: ReadonlyMap<string, string>,
  before: Document[],
  after: Document[],
  former: FormerField,
): RenderedFile[] {
  return patchSourcesBy(lineageOf(before === after ? sameField : former), texts, before, after);
}

export function lineageOf(former: FormerField): Lineage {
  return {
    documents: (before, after) => formerDocuments(before, after, former),
    yaml: yamlByField(former),
    hcl: hclByField(former),
  };
}

export function patchSourcesBy(
  lineage: Lineage,
  texts: ReadonlyMap<string, string>,
  before: Document[],
  after: Document[],
): RenderedFile[] {
  const terraform = moduleOf(texts, [...before, ...after].filter(isHcl));
  // Text that is just what Kindling would write has nothing of the user's in it, and so is written again.
  const needsPatch = (old: Document): boolean =>
    lineage.hcl.isGuess || serialize(old).text !== texts.get(old.path);
  const oldCode = before.filter(isHcl);
  const patchesModule =
    terraform.length > 0 &&
    (terraform.length !== oldCode.length ||
      oldCode.some(needsPatch) ||
      movesNeighbours(oldCode, after.filter(isHcl)));
  const standsAlone = (document: Document): boolean => !patchesModule || !isHcl(document);
  const later = after.filter(standsAlone);
  const predecessors = lineage.documents(before.filter(standsAlone), later);
  const files = later.map((document, at) => {
    const old = predecessors[at];
    const text = old && texts.get(old.path);
    const heredoc = text !== undefined && old?.format !== 'hcl' ? old?.heredocIn?.(text) : undefined;
    const own = heredoc?.text ?? text;
    const written =
      own !== undefined && old?.format === 'yaml' && document.format === 'yaml' && needsPatch(old)
        ? patchYaml(own, old.root, document.root, lineage.yaml, old.index ?? document.index)
        : serialize(document);
    return heredoc
      ? { ...source(document, heredoc.replacedBy(written)), language: 'hcl' as const }
      : source(document, written);
  });
  if (!patchesModule) return files;
  const module = patchHcl(Object.fromEntries(terraform), oldCode, after.filter(isHcl), lineage.hcl);
  for (const [path, text] of Object.entries(module))
    files.push({ ...text, path, language: 'hcl', role: 'source' });
  return files;
}

/**
 * Whether writing the file anew would only regroup its attributes. The writer puts blank lines around a value of
 * several lines, but a value that gains or loses a line should stay where it is.
 */
function movesNeighbours(before: HclDocument[], after: HclDocument[]): boolean {
  const layoutOf = (item: HclItem): string[] =>
    item.type === 'block' ? [item.name, ...item.body.flatMap(layoutOf)] : ['name' in item ? item.name : ''];
  const [old = [], now = []] = [before, after].map((code) =>
    code.flatMap(({ body }) => body.flatMap(layoutOf)),
  );
  return old.join() !== now.join() && old.filter(Boolean).sort().join() === now.filter(Boolean).sort().join();
}

/** Each keystroke in a field starts from the same documents. */
const serialize = rememberEach(serializeAfresh);

function serializeAfresh(document: Document): SpannedText {
  if (document.format === 'yaml') return writeYaml(document.root, document.header);
  if (document.format === 'hcl') return writeHcl(document.body, document.syntax);
  return { text: document.text, spans: [{ path: document.field, from: 0, to: document.text.length }] };
}

function source(document: Document, { text, spans }: SpannedText): RenderedFile {
  const { path, format } = document;
  if (format !== 'text') return { path, language: format, role: 'source', text, spans };
  const { language, bytes, executable } = document;
  return { path, language, role: 'source', text, spans, bytes, executable };
}

function isHcl(document: Document): document is HclDocument {
  return document.format === 'hcl';
}

/** Terraform reads all `.tf` files of a folder as one module, so they are patched as one. */
function moduleOf(texts: ReadonlyMap<string, string>, documents: HclDocument[]): [string, string][] {
  if (documents.length === 0) return [];
  const folders = new Set(documents.map(({ path }) => folderOf(path)));
  return [...texts].filter(([path]) => path.endsWith('.tf') && folders.has(folderOf(path)));
}

/** A file whose contents have passed to another field, as in an upgrade, is known by its path. */
function formerDocuments(
  before: readonly Document[],
  after: readonly Document[],
  former: FormerField,
): (Document | undefined)[] {
  const byField = new Map<string, Document>(
    before.filter((old) => !isHcl(old)).map((old) => [pathKey(fieldOf(old)), old]),
  );
  const formerFields = after.map((document) => former(fieldOf(document)));
  const found = formerFields.map((field) => field && byField.get(pathKey(field)));
  return after.map(
    ({ path }, at) =>
      found[at] ?? (formerFields[at] && before.find((old) => old.path === path && !found.includes(old))),
  );
}

/** A root that names no field stands for the whole resource. */
function fieldOf(document: Document): Path {
  if (document.format === 'text') return document.field;
  return (document.format === 'yaml' && document.root.field) || [];
}
