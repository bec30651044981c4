import { z } from 'zod';
import { fromBase64 } from '../formats/bytes.ts';
import { isSafePath } from '../formats/file-path.ts';
import { withoutByteOrderMark } from '../formats/lines.ts';
import { isRecord, pathKey, type Values } from '../formats/path.ts';
import type { KindId } from '../schemas/resource.ts';
import { format1File, migrateFormat1 } from './format-1/migrate.ts';
import { kindIds } from './kinds/catalog.ts';
import { definitions } from './kinds/definitions.ts';
import { storedDismissal, storedNote } from './notes/stored-notes.ts';
import { formatVersion, maxProjectBytes, nameProblem, type Project, type ProjectFile } from './project.ts';
import type { Saved } from './storage.ts';
import type { StoredFile } from './stored.ts';

const maxDepth = 100;

/** It has one or the other. */
export interface ProjectReading {
  project?: Project;
  problem?: string;
}

const view = z.looseObject({
  id: z.int().positive(),
  kind: z.enum(kindIds),
  name: z.string(),
  target: z.string(),
  impliedTarget: z.string().optional(),
  root: z
    .string()
    .refine(
      (root) => root === '' || (root.endsWith('/') && isSafePath(root.slice(0, -1))),
      'not a folder inside the project',
    ),
  start: z.custom<Values>(isRecord, 'expected an object'),
  place: z.object({ index: z.int(), of: z.int() }).optional(),
  isImported: z.boolean().optional(),
  usesOnlySamples: z.boolean().optional(),
  notes: z.array(storedNote).optional(),
  unwritten: z.array(storedNote.extend({ code: z.string(), message: z.string() })).optional(),
  dismissed: z.array(storedDismissal).optional(),
});

const lines = z.array(z.string());
const file = z.object({
  lines: lines.optional(),
  base64: z.base64().optional(),
  mode: z
    .string()
    .regex(/^0[0-7]{3}$/)
    .optional(),
  lastReadable: lines.optional(),
});

const projectFile = z.object({
  name: z.string(),
  lastId: z.int().default(0),
  keepsLayout: z.boolean().optional(),
  resources: z
    .array(view)
    .refine((views) => new Set(views.map(({ id }) => id)).size === views.length, 'two have one id'),
  files: z.record(z.string().refine(isSafePath, 'not a path inside the project'), file),
});

export function parseProject(text: string): ProjectReading {
  if (text.length > maxProjectBytes) return { problem: 'It is over the limit of 64 MB for a project.' };
  if (/^<{7} /m.test(text))
    return { problem: 'It holds the markers of a merge conflict. Resolve that first.' };
  let data: unknown;
  try {
    data = JSON.parse(withoutByteOrderMark(text));
  } catch (error) {
    return { problem: `It isn't JSON: ${(error as SyntaxError).message}` };
  }
  return readProject(data);
}

/** Reads the data of a project file, of any released format, from wherever it was stored. */
export function readProject(data: unknown): ProjectReading {
  if (!isRecord(data) || typeof data.formatVersion !== 'number') {
    return { problem: "It has no formatVersion, so it isn't a Kindling project." };
  }
  if (data.formatVersion !== 1 && data.formatVersion !== formatVersion) {
    const advice = data.formatVersion > formatVersion ? ' Open it with a newer Kindling.' : '';
    return {
      problem: `It has format ${data.formatVersion}, and this Kindling reads formats 1 to ${formatVersion}.${advice}`,
    };
  }
  if (isDeeperThan(data, maxDepth)) return { problem: `It is nested more than ${maxDepth} levels deep.` };
  return data.formatVersion === 1
    ? checked(format1File, data, migrateFormat1)
    : checked(projectFile, data, fromStored);
}

/** Reads a project that the browser has saved. A baseline that can't be read costs only the Changes view. */
export function readSaved({
  file,
  baseline,
  baselines = {},
}: Saved): ProjectReading & { baseline?: Project } {
  const reading = readProject(file);
  if (!reading.project || baseline) return { ...reading, baseline: readProject(baseline).project };
  const known = reading.project.resources.filter(({ name }) => Object.hasOwn(baselines, name));
  const resources = known.map(({ name }) => ({ ...(baselines[name] as Values), name }));
  const old = known.length > 0 ? readProject({ formatVersion: 1, name: '', resources }).project : undefined;
  const withIds = old?.resources.map((view, at) => ({ ...view, id: known[at]?.id ?? view.id }));
  return { ...reading, baseline: old && withIds && { ...old, resources: withIds } };
}

type Named = { kind: KindId; name: string; target: string; origin?: { target: string } };

function checked<Stored extends { resources: Named[] }>(
  schema: z.ZodType<Stored>,
  data: unknown,
  open: (stored: Stored) => Project,
): ProjectReading {
  const { data: stored, error } = schema.safeParse(data);
  if (!stored) {
    const faults = error?.issues
      .slice(0, 3)
      .map(({ path, message }) => `${pathKey(path.map(String))}: ${message}`);
    return { problem: `It is damaged. ${faults?.join('; ')}.` };
  }
  const problem = stored.resources.map(resourceProblem).find(Boolean);
  return problem ? { problem } : { project: open(stored) };
}

function fromStored({ files, ...project }: z.output<typeof projectFile>): Project {
  const lastId = project.resources.reduce((most, { id }) => Math.max(most, id), project.lastId);
  return {
    ...project,
    lastId,
    files: new Map(Object.entries(files).map(([path, stored]) => [path, fileOf(stored)])),
  };
}

function fileOf({ lines = [], base64, mode, lastReadable }: StoredFile): ProjectFile {
  return {
    ...(base64 === undefined ? { text: lines.join('\n') } : { bytes: fromBase64(base64) }),
    ...(mode && { mode: Number.parseInt(mode, 8) }),
    ...(lastReadable && { lastReadable: lastReadable.join('\n') }),
  };
}

function resourceProblem(
  { kind, name, target, origin }: Named,
  index: number,
  all: Named[],
): string | undefined {
  const known = definitions[kind].targets.map(({ id }) => id);
  const unknown = [target, origin?.target ?? target].find((id) => !known.includes(id));
  if (unknown !== undefined)
    return `"${name}" has the target "${unknown}", but ${kind} has ${known.join(', ')}.`;
  return nameProblem(
    name,
    all.slice(0, index).map((other) => other.name),
  );
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => isDeeperThan(child, depth - 1));
}
