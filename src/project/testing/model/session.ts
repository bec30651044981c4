import { expect } from 'vitest';
import { lineStart, newlineOf } from '../../../formats/lines.ts';
import { getIn, isSame, type Path, pathKey, startsWith } from '../../../formats/path.ts';
import { patchSourcesBy, writeSource } from '../../../renderers/sources.ts';
import { fieldInside } from '../../../schemas/rows.ts';
import { Editor } from '../../editor.ts';
import { guessedLineage } from '../../format-1/guess.ts';
import { record, startHistory, undo } from '../../history.ts';
import { definitions, rootField } from '../../kinds/definitions.ts';
import { openAll, openResource } from '../../open.ts';
import { Refusal } from '../../project.ts';
import { parseProject } from '../../project-file.ts';
import { renderResource } from '../../render.ts';
import { asWritten, documentsOf, renderSources } from '../../sources.ts';
import { serializeProject } from '../../stored.ts';
import { chooser, operationIn, placesAfter } from './operations.ts';

/** A comment that the session has typed, and the row that it stands above. */
interface Mark {
  comment: string;
  row: Path;
}

/** A user at work on a project's first resource. Each step checks what it promises, against a model of the comments. */
export class Session {
  readonly log: string[] = [];
  private readonly editor = new Editor();
  private history;
  private comments = 0;

  constructor(project) {
    this.history = startHistory({ project, marks: [], stored: serializeProject(project) });
  }

  play(step: string, seed: number): void {
    try {
      this[step](chooser(seed));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.log.push(`refused: ${error.message}`);
    }
    const { diagnostics } = renderResource(this.resource);
    expect(diagnostics.filter(({ code }) => code === 'internal-error')).toEqual([]);
    if (!this.resource.syntaxErrors) this.checkMarks();
  }

  form(choose): void {
    const { project, resource: before, marks } = this;
    if (before.syntaxErrors) return;
    const operation = operationIn(rootField(before), before, choose);
    this.log.push(JSON.stringify(operation));
    const edited = this.edit({ type: 'form', operations: [operation] });
    const after = first(edited.project);
    this.commit(edited.project, marksAfter(operation, marks, after));

    if (!operation.type) expect(getIn(after.values, operation.path)).toEqual(operation.value);
    const signed = (resource, path) => resource.parsed.files[path]?.includes(signature);
    for (const { path, spans } of renderSources(after)) {
      if (spans.length > 1 && operation.path[0] !== 'snippets' && signed(before, path))
        expect(signed(after, path), path).toBe(true);
    }
    checkOtherRows(before, after, operation);
    checkOtherFiles(project, edited.project);
    checkTextSaysAll(edited.project);
  }

  /** Types a comment above a row, in the pane. */
  comment(choose): void {
    const typed = this.withComment(choose);
    if (!typed) return;
    const { values } = this.resource;
    this.commit(this.edit({ type: 'text', ...typed }).project, typed.marks);
    expect(this.resource.values).toEqual(values);
    expect(this.resource.parsed.files[typed.file]).toBe(typed.text);
  }

  /** Pastes the text that another user's edit gave, in the pane or on disk. */
  paste(choose): void {
    const { project, resource: before, marks } = this;
    if (before.syntaxErrors || project.resources[0].notes || before.unwritten) return;
    const operation = operationIn(rootField(before), before, choose);
    const theirs = this.edit({ type: 'form', operations: [operation] }).project;
    const [view] = theirs.resources;
    const changed = [...theirs.files].filter(([path, file]) => project.files.get(path) !== file);
    const isOneText =
      changed.length === 1 && theirs.files.size === project.files.size && project.files.has(changed[0][0]);
    if (!isOneText || view.notes || view.unwritten || !isSame(view.start, project.resources[0].start)) return;
    const [[path, { text }]] = changed;
    const isOnDisk = choose.below(2) === 0;
    this.log.push(`${isOnDisk ? 'on disk' : 'in the pane'}: ${JSON.stringify(operation)}`);
    const ours = isOnDisk
      ? { ...project, files: theirs.files }
      : this.edit({ type: 'text', file: path.slice(view.root.length), text }).project;
    this.commit(ours, marksAfter(operation, marks, first(theirs)));
    expect(this.resource.values).toEqual(first(theirs).values);
  }

  /** Ends each file with a comment that belongs to no row, and so must outlive every edit of the form. */
  sign(): void {
    for (const { path: file, text, language, spans } of renderSources(this.resource)) {
      if (!['hcl', 'yaml'].includes(language) || spans.length < 2) continue;
      const newline = newlineOf(text);
      this.commit(this.edit({ type: 'text', file, text: text + newline + signature + newline }).project);
    }
    this.log.push('sign');
  }

  /** Breaks a file's syntax in the pane, or fixes it. */
  break(choose): void {
    const sources = renderSources(this.resource).filter(
      ({ language }) => language === 'hcl' || language === 'yaml',
    );
    const broken = sources.find(({ text }) => text.endsWith(fault));
    const { path: file, text } =
      broken ?? choose.among(sources.filter(({ spans }) => spans.length > 1)) ?? {};
    if (!file) return;
    const typed = broken ? text.slice(0, -fault.length) : text + fault;
    this.log.push(`${broken ? 'fix' : 'break'} ${file}`);
    this.commit(this.edit({ type: 'text', file, text: typed }).project);
    expect(this.resource.parsed.files[file]).toBe(typed);
  }

  retarget(choose): void {
    const { project, resource: before } = this;
    const { id: target } = choose.among(definitions[before.kind].targets);
    this.log.push(`target ${target}`);
    const { project: edited, lost } = this.edit({ type: 'retarget', target });
    const texts = Object.values(first(edited).parsed.files).join('\n');
    const gone = this.marks.filter(({ comment }) => !texts.includes(comment));
    const spans = rowSpans(first(edited));
    this.commit(
      edited,
      this.marks.filter((mark) => !gone.includes(mark) && spans.has(pathKey(mark.row))),
    );
    expect(this.resource.target).toBe(target);
    expect(lost).toEqual(expect.arrayContaining(gone.map(({ comment }) => comment)));
    checkOtherFiles(project, edited);
    checkTextSaysAll(edited);
  }

  /** Someone else adds a comment, and only the file changes. */
  disk(choose): void {
    const typed = this.withComment(choose);
    if (!typed) return;
    const { project, resource } = this;
    const path = project.resources[0].root + typed.file;
    this.log.push('(on disk)');
    this.commit(
      {
        ...project,
        files: new Map(project.files).set(path, { ...project.files.get(path), text: typed.text }),
      },
      typed.marks,
    );
    expect(this.resource.values).toEqual(resource.values);
  }

  rename(choose): void {
    const { project } = this;
    const name = `name-${choose.below(9)}`;
    this.log.push(`rename to ${name}`);
    this.commit(this.edit({ type: 'rename', name }).project);
    expect(this.resource.values).toEqual(first(project).values);
    checkTextSaysAll(this.project);
  }

  undo(): void {
    this.log.push('undo');
    this.history = undo(this.history);
    expect(serializeProject(this.project)).toBe(this.history.present.stored);
    this.checkReloaded();
  }

  reload(): void {
    this.log.push('reload');
    this.history = { ...this.history, present: { ...this.history.present, project: this.checkReloaded() } };
  }

  get project() {
    return this.history.present.project;
  }

  private get marks(): Mark[] {
    return this.history.present.marks;
  }

  private get resource() {
    return first(this.project);
  }

  private edit(edit) {
    // A copy, so that the editor takes no two steps for one run of keystrokes.
    return this.editor.apply({ ...this.project }, this.project.resources[0].id, edit);
  }

  private commit(project, marks = this.marks): void {
    this.history = record(this.history, { project, marks, stored: serializeProject(project) });
  }

  private withComment(choose) {
    if (this.resource.syntaxErrors) return undefined;
    const rows = [...rowSpans(this.resource).values()].filter(
      ({ file, from }) =>
        lineStart(file.text, from) > 0 && file.text.slice(lineStart(file.text, from), from).trim() === '',
    );
    const { file, from, path: row } = choose.among(rows) ?? {};
    if (!file) return undefined;
    const comment = `# Comment ${++this.comments}.`;
    const newline = newlineOf(file.text);
    const text = file.text.slice(0, from) + comment + newline + file.text.slice(lineStart(file.text, from));
    this.log.push(`${comment} above ${pathKey(row)}`);
    return { file: file.path, text, marks: [...this.marks, { comment, row }] };
  }

  private checkMarks(): void {
    const spans = rowSpans(this.resource);
    for (const { comment, row } of this.marks) {
      const { file, from } = spans.get(pathKey(row)) ?? {};
      const above = file?.text.slice(0, from).match(/(^[ \t]*#.*\r?\n)*[ \t]*$(?![\r\n])/m)?.[0];
      expect(above ?? 'no such row', `above ${pathKey(row)}`).toContain(comment);
    }
  }

  /** The stored project shares no cache with the open one, so it is read afresh. */
  private checkReloaded() {
    const { project } = parseProject(serializeProject(this.project));
    const shown = (each) => {
      const { files, diagnostics } = renderResource(first(each));
      return {
        values: first(each).values,
        files: files.map(({ path, text }) => ({ path, text })),
        problems: new Set(diagnostics),
      };
    };
    expect(shown(project)).toEqual(shown(this.project));
    return project;
  }
}

const signature = '# The end.';
const fault = '\n}: [ "\n';

function marksAfter(operation, marks: Mark[], after): Mark[] {
  const moved = marks.flatMap((mark) => placesAfter(operation, mark.row).map((row) => ({ ...mark, row })));
  // A setting can take rows out of the text, as switching templates off does their variables.
  const spans = rowSpans(after);
  return operation.type ? moved : moved.filter(({ row }) => spans.has(pathKey(row)));
}

function first(project) {
  return openResource(project, project.resources[0]);
}

/** Where each row is that has just one place in the files. */
function rowSpans(resource, files = renderSources(resource)) {
  const spans = files.flatMap((file) =>
    file.spans.filter(({ path }) => typeof path.at(-1) === 'number').map((span) => ({ ...span, file })),
  );
  const keys = spans.map(({ path }) => pathKey(path));
  return new Map(
    spans.flatMap((span, at) =>
      keys.indexOf(keys[at]) === keys.lastIndexOf(keys[at]) ? [[keys[at], span]] : [],
    ),
  );
}

/** A row that Kindling would write as before keeps its text, comments and unknown parts included. So does its copy. */
function checkOtherRows(before, after, operation): void {
  // A new name reaches the references in every row.
  if (!operation.type && operation.path.reduce(fieldInside, rootField(before)).renames) return;
  const textsOf = (resource, files?) =>
    new Map(
      [...rowSpans(resource, files)].map(([key, { file, from, to }]) => [
        key,
        file.text.slice(from, to).replace(/ +=/g, ' ='),
      ]),
    );
  const [old, now] = [before, after].map((resource) => textsOf(resource));
  const [oldPlain, nowPlain] = [before, after].map((resource) =>
    textsOf(resource, documentsOf(asWritten(resource)).map(writeSource)),
  );
  for (const { path } of rowSpans(before).values()) {
    if (startsWith(operation.path, path) && (!operation.type || path.length < operation.path.length))
      continue;
    for (const key of placesAfter(operation, path).map(pathKey)) {
      if (nowPlain.has(key) && oldPlain.get(pathKey(path)) === nowPlain.get(key))
        expect(now.get(key), key).toBe(old.get(pathKey(path)));
    }
  }
}

function checkOtherFiles(before, after): void {
  expect(
    openAll(after)
      .slice(1)
      .flatMap(({ syntaxErrors = [] }) => (first(after).syntaxErrors ? [] : syntaxErrors)),
  ).toEqual([]);
  const { root } = before.resources[0];
  const own = Object.keys({ ...first(before).parsed.files, ...first(before).parsed.binaries }).map(
    (path) => root + path,
  );
  for (const [path, file] of before.files)
    if (!own.includes(path) && !path.endsWith('.tf')) expect(after.files.get(path), path).toBe(file);
}

/** Notes hold only what no file can: there is nothing in them that a patch could add to the text. */
function checkTextSaysAll(project): void {
  const resource = first(project);
  if (
    resource.syntaxErrors ||
    renderResource(resource).diagnostics.some(({ severity }) => severity === 'error')
  )
    return;
  const [view, ...others] = project.resources;
  const bare = first({ ...project, resources: [{ ...view, notes: undefined }, ...others] });
  const { files } = resource.parsed;
  expect(
    documentsOf(bare)
      .map(({ path }) => path)
      .sort(),
  ).toEqual(
    documentsOf(asWritten(resource))
      .map(({ path }) => path)
      .sort(),
  );
  // Rows that only notes hold shift the others' fields, so rows are paired by what they say.
  const patched = patchSourcesBy(
    guessedLineage,
    new Map(Object.entries(files)),
    documentsOf(bare),
    documentsOf(asWritten(resource)),
  );
  for (const { path, text, bytes } of patched) if (!bytes) expect(files[path], path).toBe(text);
}
