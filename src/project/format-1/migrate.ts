import { z } from 'zod';
import { getIn, isRecord, setIn, type Values } from '../../formats/path.ts';
import type { RenderedFile } from '../../renderers/renderer.ts';
import { writeSource } from '../../renderers/sources.ts';
import type { Resource } from '../../schemas/resource.ts';
import { withSafePaths } from '../file-set.ts';
import { kindIds } from '../kinds/catalog.ts';
import { openResource } from '../open.ts';
import { emptyProject, type Project, type ProjectFile, type View } from '../project.ts';
import { renderResource } from '../render.ts';
import { asWritten, documentsOf, fitted } from '../sources.ts';
import { projectFileOf, viewFor } from '../store.ts';
import { isBadFileName } from '../unwritable.ts';
import { format1Sources } from './sources.ts';

const values = z.custom<Values>(isRecord, 'expected an object');
const texts = z.record(z.string(), z.string());

const resource = z.looseObject({
  kind: z.enum(kindIds),
  name: z.string(),
  target: z.string(),
  values,
  /** The text that was imported or typed into a pane, with the values that it stood for. */
  origin: z.object({ files: texts, binaries: texts.optional(), target: z.string(), values }).optional(),
  /** Text that didn't parse, by path. */
  drafts: texts.optional(),
  dismissed: z
    .array(z.object({ code: z.string(), path: z.array(z.union([z.string(), z.number()])) }))
    .optional(),
});

export const format1File = z.object({ name: z.string(), resources: z.array(resource) });

type Stored = z.output<typeof resource>;

/**
 * In format 1 a resource had values, and its own copy of every file that it read. Each now gets the files that it
 * rendered, in the folder that they were exported to, so copies that had come to differ still do.
 */
export function migrateFormat1({ name, resources }: z.output<typeof format1File>): Project {
  const files = new Map<string, ProjectFile>();
  const views = resources.map((stored, at) => {
    const root = `${stored.name}/`;
    const { kind, name, target, values, dismissed, origin, drafts = {}, ...unknown } = stored;
    const plain = withUsableFileNames(
      { kind, name, target, values, dismissed, isImported: origin && true },
      origin,
    );
    const own = new Map(
      sourcesOf(asWritten(plain), origin).map((file) => [root + file.path, projectFileOf(file)]),
    );
    const view = withSameUserData(own, viewFor(own, { ...unknown, id: at + 1, root }, plain));
    for (const [path, file] of own) {
      const draft = Object.hasOwn(drafts, path.slice(root.length))
        ? drafts[path.slice(root.length)]
        : undefined;
      files.set(path, draft === undefined ? file : { ...file, text: draft, lastReadable: file.text });
    }
    return view;
  });
  return { name, files, resources: views, lastId: views.length };
}

/** Format 1 evaluated no Terraform. Where doing so would change a machine's user data, that waits for the user. */
function withSameUserData(files: Project['files'], view: View): View {
  const resource = openResource({ ...emptyProject(''), files, resources: [view] }, view);
  if (!resource.evaluated) return view;
  const userDataOf = (subject: Resource): RenderedFile[] =>
    renderResource(subject).files.filter(({ userData, hasPlaceholders }) => userData && !hasPlaceholders);
  const evaluated = new Map(userDataOf(resource).map(({ path, text }) => [path, text]));
  const isSame = userDataOf({ ...resource, evaluated: undefined }).every(
    ({ path, text }) => evaluated.get(path) === text,
  );
  return isSame ? view : { ...view, usesOnlySamples: true };
}

/** A half-typed file name waits in the form, and the file keeps the name that it had. */
function withUsableFileNames(resource: Resource, origin: Stored['origin']): Resource {
  const unwritten = fitted(resource).diagnostics.filter(isBadFileName);
  if (unwritten.length === 0) return resource;
  const values = unwritten.reduce(
    (current, { path = [] }) => setIn(current, path, getIn(origin?.values, path)),
    resource.values,
  );
  return { ...resource, unwritten, parsed: { files: {}, target: resource.target, values } };
}

function sourcesOf(resource: Resource, origin: Stored['origin']): RenderedFile[] {
  const after = documentsOf(resource);
  const safe = (files: RenderedFile[]): RenderedFile[] => withSafePaths({ files, diagnostics: [] }).files;
  if (!origin) return safe(after.map(writeSource));
  const before = documentsOf({ ...resource, target: origin.target, values: origin.values });
  try {
    return safe(format1Sources(origin, before, after));
  } catch {
    // Format 1 rendered nothing where a patch failed. The text is kept, and the values become its notes.
    return safe(format1Sources(origin, before, before));
  }
}
