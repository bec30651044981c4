import type { Diagnostic } from '../formats/diagnostic.ts';
import { fileNameOf } from '../formats/file-path.ts';
import { isFetched } from '../formats/terraform/fetched-paths.ts';
import { dialectByText } from '../importers/dialect.ts';
import { identify } from '../importers/identify.ts';
import { ImportRefusal, type RawFile } from '../importers/import-limits.ts';
import type { Evaluation, Found, InputFile } from '../importers/importer.ts';
import { inputsOf } from '../importers/outcome.ts';
import { unpack } from '../importers/unpack.ts';
import type { KindId, Resource } from '../schemas/resource.ts';
import { type ExportedProject, readExportedProjects } from './exported-project.ts';
import { signOf } from './folder/sign.ts';
import { filesIn, modeToKeep } from './folders.ts';
import { kindIds } from './kinds/catalog.ts';
import { kinds } from './kinds/registry.ts';
import { evaluate, openResource, pathsOf } from './open.ts';
import { freeName } from './project.ts';
import { renderResource } from './render.ts';
import { mayHoldSecrets } from './secrets.ts';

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
}

export interface ImportResult {
  imported: Imported[];
  /** Files of a known kind that can't be read, or why the whole input was refused. */
  failures: Diagnostic[];
  /** Files that belong to no resource, each with what it seems to be. */
  skipped: Diagnostic[];
  /** The cloud-configs that could be CoreOS's or cloud-init's. */
  undecided?: string[];
}

type Claim = Found & { kind: KindId };

/** Finds every resource among some files, under names that aren't in `takenNames`. */
export function importFiles(
  raw: readonly RawFile[],
  takenNames: readonly string[] = [],
  prefersCloudInit = false,
): ImportResult {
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
  const { projects, rest, failures } = readExportedProjects(files);
  const loose = readLoose(prefersCloudInit ? rest.map((file) => ({ ...file, prefersCloudInit })) : rest);
  const undecided = rest.filter((file) => dialectByText(file, rest.length === 1) === 'either');

  const names = [...takenNames];
  const imported = [...projects.flatMap(importedFrom), ...loose.imported].map((item) => {
    const name = freeName(item.resource.name, names);
    names.push(name);
    return { ...item, resource: { ...item.resource, name } };
  });
  return {
    ...loose,
    imported,
    failures: [...failures, ...loose.failures],
    undecided: undecided.map(({ path }) => path),
  };
}

export function readLoose(all: InputFile[]): ImportResult {
  const files = all.filter(({ path }) => !isFetched(path));
  const findings = kindIds.map((kind) => ({
    kind,
    ...kinds[kind].importer.find(kinds[kind].importer.readsFetchedModules ? all : files),
  }));
  const candidates = findings.flatMap(({ kind, found }) => found.map((one): Claim => ({ ...one, kind })));
  const byPath = new Map(all.map((file) => [file.path, file]));
  const evaluations = new Map(candidates.map((claim) => [claim, evaluate(claim, files, claim.root)]));
  const read = new Set(candidates.flatMap((claim) => (claim.sources.length > 0 ? inputsOf(claim) : [])));
  // Finding out takes a rendering, so it waits for a file that could be output.
  const unexplained = files.filter(({ path }) => !read.has(path) || path.includes('rendered/'));
  const derived = new Set(
    candidates
      .filter(({ root }) => unexplained.some(({ path }) => path.startsWith(root)))
      .flatMap((claim) => derivedFrom(claim, evaluations.get(claim), byPath)),
  );
  const claims = candidates.filter((claim) => !inputsOf(claim).every((path) => derived.has(path)));
  const claimed = new Set([...claims.flatMap(inputsOf), ...derived]);
  // A file that another config has read is no failure, though one of its blocks may have been passed over.
  const faults = findings
    .flatMap((one) => one.failures)
    .flatMap((fault): Diagnostic[] => {
      if (!claimed.has(fault.file ?? '')) return [fault];
      return fault.code === 'content-not-found' ? [{ ...fault, severity: 'warning' }] : [];
    });
  // One syntax error is reported once.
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
        summary: claim.summary + secretsWarning(companionsOf(claim, own)),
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

/** The files that came along with a Terraform module, by their paths in it. Configs are left out, since the form shows those. */
function companionsOf({ root, sources }: Claim, own: readonly InputFile[]): InputFile[] {
  if (!sources.some((path) => path.endsWith('.tf'))) return [];
  return own
    .filter(({ path, text = '' }) => !signOf(path, text) && !isFetched(path))
    .map((file) => ({ ...file, path: file.path.slice(root.length) }));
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
    modes: each(modeToKeep),
  };
  return { ...resource, place, isImported: true, parsed: { ...contents, target, values, kept } };
}

function importedFrom({ path, current, changed, folderOf }: ExportedProject): Imported[] {
  // Its files stay where the project has them, so that resources go on sharing them.
  const top = path.slice(0, -fileNameOf(path).length);
  const files = filesIn(current.files, '');
  const listed = new Set(
    current.resources.flatMap((view) =>
      pathsOf(openResource(current, view).parsed).map((own) => view.root + own),
    ),
  );
  const unlisted = files.filter((file) => !listed.has(file.path));
  return current.resources.map((view) => {
    const [resource, folder] = [openResource(current, view), folderOf(view)];
    const own = changed.flatMap((file) => (file.startsWith(folder) ? file.slice(folder.length) : []));
    const changes = own.length > 0 ? `, with ${own.join(', ')} as found beside it` : '';
    const warning = secretsWarning(own.map((file) => ({ path: file, text: resource.parsed.files[file] })));
    const needed = evaluate(resource, files, view.root)?.context ?? [];
    const context = [
      ...unlisted.filter((file) => file.path.startsWith(view.root)),
      ...files.filter((file) => needed.includes(file.path)),
    ];
    return {
      resource,
      root: top + view.root,
      inputs: [path],
      context: context.map((file) => ({ ...file, path: top + file.path })),
      summary: `Read from ${path}${changes}.${warning}`,
    };
  });
}

/** About the files that came along unasked. */
function secretsWarning(files: readonly Pick<InputFile, 'path' | 'text'>[]): string {
  const names = files
    .filter(({ path, text }) => !/\.(tf|md)$/.test(path) && mayHoldSecrets(path, text))
    .map(({ path }) => path);
  if (names.length === 0) return '';
  return ` ${names.join(', ')} came along and may hold secrets, which then go wherever the project goes.`;
}
