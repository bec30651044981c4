import type { Diagnostic } from '../formats/diagnostic.ts';
import { folderOf } from '../formats/file-path.ts';
import { type FormerField, sameField, type Values } from '../formats/path.ts';
import { isFetched } from '../formats/terraform/fetched-paths.ts';
import { byContent } from '../formats/yaml/patch/lineage.ts';
import { languageOf } from '../renderers/language.ts';
import type { Document, RenderedFile } from '../renderers/renderer.ts';
import { type Lineage, lineageOf, patchSourcesBy, writeSource } from '../renderers/sources.ts';
import { type Fit, fit } from '../schemas/fit.ts';
import { applyOperations } from '../schemas/operations.ts';
import type { ParsedFiles, Resource } from '../schemas/resource.ts';
import { isExecutable } from './folders.ts';
import { rootField } from './kinds/definitions.ts';
import { kinds } from './kinds/registry.ts';

// One keystroke needs both for the same values: to patch the text, to render it, and as the next one's starting point.
const fits = new WeakMap<Values, Fit & { key: string }>();
const written = new WeakMap<Values, { key: string; documents: Document[] }>();

export function fitted(resource: Resource): { resource: Resource; diagnostics: Diagnostic[] } {
  const { kind, target, values } = resource;
  const key = `${kind} ${target}`;
  const known = fits.get(values);
  const result = known?.key === key ? known : { ...fit(rootField(resource), values, target), key };
  fits.set(values, result);
  return { resource: { ...resource, values: result.values }, diagnostics: result.diagnostics };
}

/** The resource as its files have it, without what can't be written. */
export function asWritten(resource: Resource): Resource {
  return resource.unwritten && resource.parsed ? { ...resource, values: resource.parsed.values } : resource;
}

export function documentsOf(resource: Resource): Document[] {
  const { kind, name, target, values, place, isImported } = resource;
  const key = [kind, name, target, place?.index, isImported].join('\0');
  const known = written.get(values);
  const documents =
    known?.key === key ? known.documents : kinds[kind].renderer.write(fitted(resource).resource);
  written.set(values, { key, documents });
  return documents;
}

/**
 * A resource's files, but for the derived ones. Where it has no text yet, they are written. Where its values have
 * moved on from its text, `former` says how, and the text is patched.
 */
export function renderSources(typed: Resource, former?: FormerField): RenderedFile[] {
  const resource = asWritten(typed);
  const { parsed, values, target } = resource;
  const after = documentsOf(resource);
  if (!parsed) return after.map(writeSource);
  if (resource.syntaxErrors) return unparsedFiles(parsed, after);

  const isUnchanged = !former && values === parsed.values && target === parsed.target;
  const before = isUnchanged
    ? after
    : documentsOf({
        ...resource,
        name: parsed.name ?? resource.name,
        target: parsed.target,
        values: parsed.values,
      });
  const lineage = isUnchanged || former ? lineageOf(former ?? sameField) : replacementOf(resource, parsed);
  const sources = patchSourcesBy(lineage, new Map(Object.entries(parsed.files)), before, after);
  const [wasSource, paths] = [sourceTest([...before, ...after]), new Set(sources.map(({ path }) => path))];
  const assets = assetsOf(parsed).filter(({ path }) => !paths.has(path) && !wasSource(path));
  return [...sources.map((file) => withMode(file, parsed)), ...assets];
}

/** An upgrade gives new values whole, and may move rows from one list to another. */
function replacementOf(resource: Resource, parsed: ParsedFiles): Lineage {
  const { former } = applyOperations(rootField(resource), parsed.values, [
    { path: [], value: resource.values },
  ]);
  return { ...lineageOf(former), yaml: byContent };
}

/** Text that doesn't parse has no spans, but it can be edited. */
function unparsedFiles(parsed: ParsedFiles, documents: Document[]): RenderedFile[] {
  const isSource = sourceTest(documents);
  return assetsOf(parsed).map((file) => {
    if (!isSource(file.path)) return file;
    const document = documents.find(({ path }) => path === file.path);
    const language = document?.format === 'text' ? document.language : (document?.format ?? file.language);
    return { ...file, language, role: 'source' };
  });
}

/** Terraform reads all `.tf` files of a folder as one module, so if one of them is a source, all are. */
function sourceTest(documents: Document[]): (path: string) => boolean {
  const paths = new Set(documents.map(({ path }) => path));
  const modules = new Set(
    documents.flatMap(({ format, path }) => (format === 'hcl' ? [folderOf(path)] : [])),
  );
  return (path) => paths.has(path) || (path.endsWith('.tf') && modules.has(folderOf(path)));
}

function assetsOf(parsed: ParsedFiles): RenderedFile[] {
  const asset = (path: string, text: string): RenderedFile => {
    const mode = parsed.modes?.[path];
    // A browser can't see a file's mode, so there a script is known by its first line.
    const executable = mode === undefined ? text.startsWith('#!') : isExecutable(mode);
    return { path, language: languageOf(path), role: 'asset', text, spans: [], executable, mode };
  };
  return [
    ...Object.entries(parsed.files).flatMap(([path, text]) => (isFetched(path) ? [] : asset(path, text))),
    ...Object.entries(parsed.binaries ?? {}).map(([path, bytes]) => ({ ...asset(path, ''), bytes })),
  ];
}

/** A file keeps its mode, unless a field says otherwise of whether it is executable. */
function withMode(file: RenderedFile, { modes = {} }: ParsedFiles): RenderedFile {
  const mode = Object.hasOwn(modes, file.path) ? modes[file.path] : undefined;
  const agrees = file.executable === undefined || file.executable === isExecutable(mode);
  return mode !== undefined && agrees ? { ...file, mode } : file;
}
