import { load, YAMLException } from 'js-yaml';
import { isRecord, isSame, type Path, pathKey } from '../formats/path.ts';
import { positionsIn } from '../formats/spans.ts';
import { nodeAt } from '../formats/yaml/nodes.ts';
import { readYaml } from '../formats/yaml/read.ts';
import { groupOf } from '../schemas/field.ts';
import { fit } from '../schemas/fit.ts';
import { butaneConfig } from '../schemas/ignition/butane/config.ts';
import { cloudInitParts } from './cloud-init/other-parts.ts';
import { Config } from './core/config.ts';
import { type Summary, summariesOf } from './core/edit.ts';
import { type Source, systemOf } from './core/system.ts';
import type { Task } from './core/task.ts';
import { unmasked } from './core/template.ts';
import { tasksFor } from './tasks.ts';

const lists: [list: Path, nameKey: string][] = [
  [['storage', 'files'], 'path'],
  [['systemd', 'units'], 'name'],
  [['storage', 'links'], 'path'],
  [['storage', 'directories'], 'path'],
  [['storage', 'trees'], 'local'],
  [['storage', 'disks'], 'device'],
  [['storage', 'raid'], 'name'],
  [['storage', 'luks'], 'name'],
  [['passwd', 'groups'], 'name'],
];

const groups: [Path, string][] = [
  [['boot_device', 'mirror'], 'Mirrored boot disk'],
  [['grub'], 'GRUB'],
];

export interface Overview {
  config: Config;
  sections: { task: Task; entries: Summary[] }[];
  /** What the config has that no task stands for, in whole or in part. */
  others: { name: string; row: Path }[];
}

export function overviewOf(source: Source): Overview {
  const config = new Config(source);
  const sections = tasksFor(config.system).map((task) => ({ task, entries: summariesOf(config, task) }));
  const covered = sections.flatMap(({ entries }) => entries.flatMap(({ parts }) => parts));
  return { config, sections, others: [...otherSnippets(source, config), ...otherParts(config, covered)] };
}

/** The overview of what a template renders to. It is only for reading. */
export function renderedOverviewOf(rendered: string, localFiles: unknown): Overview | undefined {
  try {
    const config = load(rendered);
    if (!isRecord(config)) return undefined;
    const { values } = fit(groupOf(butaneConfig), config, 'butane');
    return overviewOf({ target: 'butane', values: { config: values, localFiles } });
  } catch (error) {
    if (error instanceof YAMLException) return undefined;
    throw error;
  }
}

/** A part's first line: in the template if that has it word for word and only once, or else in the rendered text. */
export function lineOfPart(
  [, ...part]: Path,
  rendered: string,
  template: string,
): { line: number; isInTemplate: boolean } {
  const { line } = positionsIn(rendered)(nodeAt(readYaml(rendered).root, ...part)?.from ?? 0);
  const wanted = rendered.split('\n')[line - 1]?.trim();
  const lines = template.split('\n').map((text) => text.trim());
  const index = lines.indexOf(wanted ?? '');
  const isInTemplate = index >= 0 && index === lines.lastIndexOf(wanted ?? '');
  return { line: isInTemplate ? index + 1 : line, isInTemplate };
}

/** Those that have no overview of their own, such as a Terraform expression. */
function otherSnippets(source: Source, config: Config): Overview['others'] {
  if (source.snippet !== undefined) return [];
  return config.rows(['snippets']).flatMap((row, snippet) => {
    const name =
      config.text([...row, 'expression']) ?? config.text([...row, 'file']) ?? `Snippet ${snippet + 1}`;
    return systemOf({ ...source, snippet }) ? [] : { row, name };
  });
}

function otherParts(config: Config, covered: readonly Path[]): Overview['others'] {
  const touched = new Set(covered.flatMap((path) => path.map((_, end) => pathKey(path.slice(0, end + 1)))));
  return (config.system === 'cloud-init' ? cloudInitParts : butaneParts)(config)
    .filter(({ row }) => !touched.has(pathKey(row)))
    .map(({ row, name }) => ({ row, name: config.isTemplate ? unmasked(name) : name }));
}

function butaneParts(config: Config): Overview['others'] {
  return [
    ...groups.flatMap(([path, name]) =>
      config.get(config.at(...path)) ? [{ row: config.at(...path), name }] : [],
    ),
    ...ignitionParts(config),
    ...lists.flatMap(([list, key]) =>
      config.rows(config.at(...list)).map((row) => ({ row, name: config.text([...row, key]) ?? 'No name' })),
    ),
  ];
}

/** A host's base is much of what it does, so each merged config has a line. */
function ignitionParts(config: Config): Overview['others'] {
  const [own, merge] = [config.at('ignition'), config.at('ignition', 'config', 'merge')];
  const merged = config.rows(merge).map((row) => ({
    row,
    name: `Merges ${config.text([...row, 'local']) ?? config.text([...row, 'source']) ?? 'a config'}`,
  }));
  const hasMore = config.get(own) && !isSame(config.get(own), { config: { merge: config.get(merge) } });
  return hasMore ? [...merged, { row: own, name: 'Ignition’s own settings' }] : merged;
}
