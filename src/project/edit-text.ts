import type { Fix } from '../formats/diagnostic.ts';
import { getIn, isSame, type Path, pathKey, setIn } from '../formats/path.ts';
import { spliced } from '../formats/splice.ts';
import type { Document } from '../renderers/renderer.ts';
import { editForm, type FormEdit } from './edit-form.ts';
import { openResource } from './open.ts';
import { type Project, Refusal, viewOf, withText, withView } from './project.ts';
import { lastReadableFiles, readView } from './read.ts';
import { asWritten, documentsOf } from './sources.ts';
import { startOf } from './store.ts';

/** Gives one of a resource's files a new text, exactly as typed, whether or not it parses. */
export function editText(project: Project, id: number, file: string, text: string): Project {
  const view = viewOf(project, id);
  const path = view.root + file;
  const { text: old, lastReadable = old } = project.files.get(path) ?? {};
  const edited = withText(project, path, text);
  return readView(edited.files, view).found
    ? followText(edited, id)
    : withText(project, path, text, lastReadable);
}

/** Moves a view's start to where its resource now is, so that it is found again after the next edit too. */
export function followText(project: Project, id: number): Project {
  const view = viewOf(project, id);
  const { found } = readView(project.files, view);
  if (!found) return project;
  const resource = openResource(project, view);
  const { target } = resource;
  const start = startOf(asWritten(resource));
  const impliedTarget = found.target === target ? undefined : found.target;
  const moved = { ...view, start, target, impliedTarget, place: found.place };
  const mended = found.sources.flatMap((source) => {
    const { lastReadable, ...file } = project.files.get(view.root + source) ?? {};
    return lastReadable === undefined ? [] : [[view.root + source, file] as const];
  });
  const settled = mended.length > 0 ? { ...project, files: new Map([...project.files, ...mended]) } : project;
  return isSame(moved, view) ? settled : withView(settled, moved);
}

/** Takes back the edits since a resource's text last parsed. */
export function restoreLastReadable(project: Project, id: number): Project {
  const { root } = viewOf(project, id);
  const broken = brokenFiles(project, id);
  if (broken.length === 0) throw new Refusal('Kindling has no earlier text of these files.');
  const earlier = lastReadableFiles(project.files);
  const restored = broken.map((file) => [root + file, earlier.get(root + file) ?? {}] as const);
  return { ...project, files: new Map([...project.files, ...restored]) };
}

/** A change of target or name can rename a file. Text that doesn't parse goes along with its file. */
export function editHeader(project: Project, id: number, edit: Omit<FormEdit, 'operations'>): Project {
  const view = viewOf(project, id);
  const before = openResource(project, view);
  if (!before.syntaxErrors) return editForm(project, id, edit);
  const broken = brokenFiles(project, id);
  if (broken.length === 0) throw new Refusal(`Fix the text of ${view.name} first.`);

  const edited = editForm(restoreLastReadable(project, id), id, edit);
  const [earlier, later] = [documentsOf(before), documentsOf(openResource(edited, viewOf(edited, id)))];
  return broken.reduce((current, file) => {
    const key = earlier.filter(({ path }) => path === file).map(keyOf)[0];
    const path = edited.files.has(view.root + file)
      ? file
      : later.find((other) => keyOf(other) === key)?.path;
    if (path === undefined) throw new Refusal(`That target has no ${file}. Fix its text first.`);
    return editText(current, id, path, before.parsed.files[file] ?? '');
  }, edited);
}

/** Reads a config that was being edited as text, at `path`, into a form. */
export function readAsForm(project: Project, id: number, path: Path): Project {
  const view = viewOf(project, id);
  if (getIn(view.start, path.with(-1, 'inline')) === true)
    throw new Refusal('Text inside the Terraform code has no form. Give it a file first.');
  const asForm = { ...view, start: setIn(view.start, path, undefined) };
  const { found } = readView(project.files, asForm);
  if (!found || getIn(found.values, path) !== undefined)
    throw new Refusal("This text isn't YAML as it stands, so no form can hold it. It stays text.");
  return followText(withView(project, asForm), id);
}

/** Applies the parts of a fix that need no consent; an upgrade is the caller's to offer. */
export function applyFix(project: Project, id: number, { edits = [], textEdits = [], target }: Fix): Project {
  const { root } = viewOf(project, id);
  const fixed = [...new Set(textEdits.map(({ file }) => file))].reduce((current, file) => {
    const splices = textEdits.filter((edit) => edit.file === file);
    return editText(current, id, file, spliced(current.files.get(root + file)?.text ?? '', splices));
  }, project);
  if (edits.length > 0) return editForm(fixed, id, { operations: edits, target });
  return target ? editHeader(fixed, id, { target }) : fixed;
}

function brokenFiles(project: Project, id: number): string[] {
  const view = viewOf(project, id);
  const paths = Object.keys(openResource(project, view).parsed.files);
  return paths.filter((path) => project.files.get(view.root + path)?.lastReadable !== undefined);
}

function keyOf(document: Document): string {
  if (document.format === 'hcl') return document.path;
  return pathKey((document.format === 'text' ? document.field : document.root.field) ?? []);
}
