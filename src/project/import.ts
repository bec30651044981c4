import type { Diagnostic } from '../formats/diagnostic.ts';
import { fileNameOf, folderOf } from '../formats/file-path.ts';
import { identify } from '../importers/identify.ts';
import { ImportRefusal, type RawFile } from '../importers/import-limits.ts';
import type { Evaluation, Found, InputFile } from '../importers/importer.ts';
import { inputsOf } from '../importers/outcome.ts';
import { unpack } from '../importers/unpack.ts';
import type { KindId, Resource } from '../schemas/resource.ts';
import { editText } from './edit-text.ts';
import { kindIds } from './kinds/catalog.ts';
import { kinds } from './kinds/registry.ts';
import { evaluate, openResource } from './open.ts';
import { freeName, projectFileName } from './project.ts';
import { parseProject } from './project-file.ts';
import { renderResource } from './render.ts';

export interface Imported {
  resource: Resource;
  /** What was read, and why this target. */
  summary: string;
  /** The input folder that the resource's files are in. */
  root: string;
  /** The input files that it was read from. */
  inputs: string[];
  /** Its source is new, made from output such as Ignition JSON or a MachineConfig. */
  isConverted?: boolean;
  /** Other input files that its preview depends on, such as a caller of its module. */
  context?: InputFile[];
  /** The project file that holds it, and its name there. */
  project?: { path: string; name: string };
}

export interface ImportResult {
  imported: Imported[];
  /** Files of a known kind that can't be read, or why the whole input was refused. */
  failures: Diagnostic[];
  /** Files that belong to no resource, each with what it seems to be. */
  skipped: Diagnostic[];
}

type Claim = Found & { kind: KindId };

/** Finds every resource among some files, under names that aren't in `takenNames`. */
export function importFiles(raw: readonly RawFile[], takenNames: readonly string[] = []): ImportResult {
  let files: InputFile[];
  try {
    files = unpack(raw);
  } catch (error) {
    if (!(error instanceof ImportRefusal)) throw error;
    return {
      imported: [],
      failures: [{ severity: 'error', code: 'import-refused', message: error.message }],
      skipped: [],
    };
  }
  const exports = files.filter(isProjectFile).map((file) => readExport(file, files));
  const inExports = new Set(exports.flatMap(({ used }) => used));
  const loose = readLoose(files.filter(({ path }) => !inExports.has(path)));

  const names = [...takenNames];
  const imported = [...exports.flatMap((found) => found.imported), ...loose.imported].map((item) => {
    const name = freeName(item.resource.name, names);
    names.push(name);
    return { ...item, resource: { ...item.resource, name } };
  });
  return {
    ...loose,
    imported,
    failures: [...exports.flatMap(({ failures }) => failures), ...loose.failures],
  };
}

function isProjectFile({ path, text = '' }: InputFile): boolean {
  return fileNameOf(path) === projectFileName || /^\s*\{\s*"formatVersion"\s*:\s*\d/.test(text);
}

export function readLoose(files: InputFile[]): ImportResult {
  const findings = kindIds.map((kind) => ({
    kind,
    ...kinds[kind].importer.find(files),
  }));
  const candidates = findings.flatMap(({ kind, found }) => found.map((one): Claim => ({ ...one, kind })));
  const byPath = new Map(files.map((file) => [file.path, file]));
  const evaluations = new Map(candidates.map((claim) => [claim, evaluate(claim, files, claim.root)]));
  const derived = new Set(candidates.flatMap((claim) => derivedFrom(claim, evaluations.get(claim), byPath)));
  const claims = candidates.filter((claim) => !inputsOf(claim).every((path) => derived.has(path)));
  const claimed = new Set([...claims.flatMap(inputsOf), ...derived]);
  // A Terraform module's own cloud-init file is no failure, and one syntax error is reported once.
  const faults = findings.flatMap((one) => one.failures).filter(({ file = '' }) => !claimed.has(file));
  const failures = [...new Map(faults.map((fault) => [`${fault.file}:${fault.line}`, fault])).values()];
  const failed = new Set(failures.map(({ file }) => file));
  const strays = files.filter(({ path }) => !claimed.has(path));
  const homes = new Map(strays.map((file) => [file, homeOf(file, claims)]));
  const inContext = new Set(claims.flatMap((claim) => evaluations.get(claim)?.context ?? []));
  return {
    imported: claims.map((claim) => {
      const evaluation = evaluations.get(claim);
      const own = [...sourcesOf(claim, byPath), ...strays.filter((file) => homes.get(file) === claim)];
      return {
        resource: { ...toResource(claim, own), ...(evaluation && { evaluated: evaluation.evaluated }) },
        context: evaluation?.context.flatMap((path) => byPath.get(path) ?? []),
        summary: claim.summary,
        root: claim.root,
        inputs: inputsOf(claim),
        isConverted: claim.sources.length === 0,
      };
    }),
    failures,
    skipped: strays
      .filter((file) => !homes.get(file) && !inContext.has(file.path) && !failed.has(file.path))
      .map((file) => ({ severity: 'warning', code: 'not-imported', file: file.path, ...identify(file) })),
  };
}

function sourcesOf({ root, sources }: Claim, files: Map<string, InputFile>): InputFile[] {
  return sources.flatMap((path) => files.get(root + path) ?? []);
}

/** Input files that are just what a resource makes from its sources, as an earlier export left them. */
function derivedFrom(
  claim: Claim,
  evaluation: Evaluation | undefined,
  files: Map<string, InputFile>,
): string[] {
  if (claim.sources.length === 0 || claim.sources.length === files.size) return [];
  return renderResource({ ...toResource(claim, sourcesOf(claim, files)), evaluated: evaluation?.evaluated })
    .files.filter(({ role, path, text }) => role === 'derived' && files.get(claim.root + path)?.text === text)
    .map(({ path }) => claim.root + path);
}

/** A Terraform module needs the other files of its folder, so they come along with it. */
function homeOf({ path }: InputFile, claims: Claim[]): Claim | undefined {
  return claims
    .filter(({ root, sources }) => path.startsWith(root) && sources.some((source) => source.endsWith('.tf')))
    .sort((a, b) => b.root.length - a.root.length)[0];
}

function toResource(
  { kind, name, target, values, root, kept, place, converted }: Claim,
  files: InputFile[],
): Resource {
  const resource = { kind, name, target, values };
  if (files.length === 0 && kept.length === 0 && !converted) return resource;
  const each = <Value>(pick: (file: InputFile) => Value | undefined): Record<string, Value> =>
    Object.fromEntries(
      files.flatMap((file) => {
        const value = pick(file);
        return value === undefined ? [] : [[file.path.slice(root.length), value]];
      }),
    );
  const contents = {
    files: { ...each(({ text }) => text), ...converted },
    binaries: each(({ text, bytes }) => (text === undefined ? bytes : undefined)),
    modes: each(({ executable }) => (executable ? 0o755 : undefined)),
  };
  return { ...resource, place, isImported: true, parsed: { ...contents, target, values, kept } };
}

/** A project file knows more than the files beside it, but those may have been edited since. */
function readExport(
  { path, text = '' }: InputFile,
  files: InputFile[],
): Omit<ImportResult, 'skipped'> & { used: string[] } {
  const { project, problem = '' } = parseProject(text);
  const used = [path];
  if (!project)
    return {
      imported: [],
      failures: [{ severity: 'error', code: 'project-file', message: problem, file: path }],
      used,
    };
  const onDisk = new Map(files.map((file) => [file.path, file.text]));
  let current = project;
  const summaries = project.resources.map((view) => {
    // The page exports the project's own layout, and `kindling render` a folder for each resource.
    const roots = [view.root, `${view.name}/`].map((root) => folderOf(path) + root);
    const edited: string[] = [];
    for (const rendered of renderResource(openResource(project, view)).files) {
      const copies = roots.map((root) => root + rendered.path);
      const text = copies.map((copy) => onDisk.get(copy)).find((found) => found !== undefined);
      used.push(...copies);
      if (rendered.role !== 'source' || text === undefined || text === rendered.text) continue;
      current = editText(current, view.id, rendered.path, text);
      edited.push(rendered.path);
    }
    const edits = edited.length > 0 ? `, with the changes that ${edited.join(' and ')} had since` : '';
    return `Read from ${path}${edits}.`;
  });
  const imported = current.resources.map((view, at) => ({
    resource: openResource(current, view),
    root: folderOf(path) + view.root,
    inputs: [path],
    project: { path, name: view.name },
    summary: summaries[at] ?? '',
  }));
  return { imported, failures: [], used };
}
