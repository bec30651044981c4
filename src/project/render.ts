import { toBytes } from '../formats/bytes.ts';
import { type Diagnostic, hasErrors } from '../formats/diagnostic.ts';
import type { InputFile } from '../importers/importer.ts';
import type { Document, RenderedFile, Rendering } from '../renderers/renderer.ts';
import { writeSource } from '../renderers/sources.ts';
import { isAboutPlaceholder } from '../renderers/templating/placeholders.ts';
import { rootField } from '../schemas/definitions.ts';
import { fit } from '../schemas/fit.ts';
import type { Resource } from '../schemas/resource.ts';
import { combine, shadowed, withSafePaths } from './file-set.ts';
import { format1Sources } from './format-1/sources.ts';
import { kinds } from './kinds/registry.ts';
import { locate } from './locate.ts';
import { excused, withoutDismissed, withoutEchoes } from './reconcile.ts';

/** A resource's files and problems. Pure, and never throws: a failure is one more problem to show. */
export function renderResource(resource: Resource): Rendering {
  try {
    const rendering = withSafePaths(renderValues(resource));
    return resource.drafts ? withDrafts(resource, rendering) : rendering;
  } catch (error) {
    const message = `Kindling failed to render this resource (${String(error)}). Its values are unchanged.`;
    return { files: [], diagnostics: [{ severity: 'error', code: 'internal-error', message }] };
  }
}

/** The files that the values stand for, without drafts and without what is derived from them. */
export function renderSources(resource: Resource): RenderedFile[] {
  return sourcesOf(fitted(resource).resource);
}

export function asInputFiles(
  files: readonly RenderedFile[],
  edits: Record<string, string> = {},
): InputFile[] {
  return files.map(({ path, bytes, text: written }) => {
    const text = Object.hasOwn(edits, path) ? (edits[path] ?? '') : written;
    return bytes ? { path, bytes } : { path, text, bytes: toBytes(text) };
  });
}

export function fitted(resource: Resource): { resource: Resource; diagnostics: Diagnostic[] } {
  const { values, diagnostics } = fit(rootField(resource), resource.values, resource.target);
  return { resource: { ...resource, values }, diagnostics };
}

function sourcesOf(resource: Resource): RenderedFile[] {
  const write = (subject: Resource): Document[] => kinds[resource.kind].renderer.write(subject);
  const { origin } = resource;
  if (!origin) return write(resource).map(writeSource);
  const original = fitted({ ...resource, target: origin.target, values: origin.values }).resource;
  return format1Sources(origin, write(original), write(resource));
}

function renderValues(typed: Resource): Rendering {
  const { renderer, adviser } = kinds[typed.kind];
  const { resource, diagnostics: formProblems } = fitted(typed);
  const sources = sourcesOf(resource);
  const derived = renderer.derive?.(resource, sources) ?? { files: [], diagnostics: [] };
  const files = combine(sources, derived.files);

  const isValid = renderer.isFinalJudge && !hasErrors(derived.diagnostics) && !derived.blocked?.length;
  const diagnostics = withoutEchoes(
    locate(isValid ? formProblems.map((found) => excused(found, typed)) : formProblems, files),
    locate([...derived.diagnostics, ...shadowed(files, derived.files)], files),
  );
  const rendering = { ...derived, files, diagnostics };
  const advice = locate(adviser?.advise(resource, rendering) ?? [], files).filter(
    (found) => !isAboutPlaceholder(found, derived.placeholderLines ?? []),
  );
  const joined = adviser?.join?.(diagnostics, advice) ?? [...diagnostics, ...advice];
  return { ...rendering, diagnostics: withoutDismissed(typed, joined) };
}

/** Text that doesn't parse stands in for its file, and nothing can be derived until it does. */
function withDrafts(resource: Resource, rendering: Rendering): Rendering {
  const drafts = new Map(Object.entries(resource.drafts ?? {}));
  const own = rendering.files.filter(({ role }) => role !== 'derived');
  const failures = kinds[resource.kind].importer.find(asInputFiles(own, resource.drafts), resource).failures;
  const unread = [...drafts.keys()].map(
    (file): Diagnostic => ({
      severity: 'error',
      code: 'unread',
      message: "The form can't read this text.",
      file,
    }),
  );
  const derived = rendering.files.filter(({ role }) => role === 'derived').map(({ path }) => path);
  return {
    files: own.map((file) =>
      drafts.has(file.path) ? { ...file, text: drafts.get(file.path) ?? '', spans: [] } : file,
    ),
    diagnostics: failures.length > 0 ? failures : unread,
    blocked: [...derived, ...(rendering.blocked ?? [])],
  };
}
