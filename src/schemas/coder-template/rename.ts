import { applyEdits, type ValueEdit } from '../../formats/diagnostic.ts';
import { renameReference } from '../../formats/hcl/references.ts';
import { getIn, type Path } from '../../formats/path.ts';
import { expressionsIn } from '../expressions.ts';
import {
  agentLists,
  blockKinds,
  type DataSource,
  dataSources,
  defaultDataLabel,
  defaultTagsLabel,
} from './blocks.ts';
import { toIdentifier } from './common.ts';
import { computeDefaults } from './compute.ts';
import type { Parameter } from './parameter.ts';
import type { Template } from './template.ts';
import { computeType } from './wiring.ts';

/** Points every reference that starts with one address at another. */
export function readdress(template: Template, from: string, to: string): ValueEdit[] {
  const raw = typeof template.raw === 'string' ? [{ source: template.raw, path: ['raw'] }] : [];
  const expressions = expressionsIn(template).map(({ source, path }) => ({
    source,
    path: [...path, 'expr'],
  }));
  return [...expressions, ...raw].flatMap(({ source, path }) => {
    const value = source.includes(from) ? renameReference(source, from, to) : source;
    return value === source ? [] : [{ path, value }];
  });
}

/** References stay readable while a name is in error, so that they follow again once it is fixed. */
function relabel(template: Template, prefix: string, from: string, to: string): ValueEdit[] {
  return readdress(template, `${prefix}.${toIdentifier(from)}`, `${prefix}.${toIdentifier(to)}`);
}

/** All that must follow when an agent gets another name. */
export function followAgent(template: Template, from: string, to: string): ValueEdit[] {
  const places: Path[] = [
    ['compute', 'agent'],
    ...agentLists.flatMap((list) => (template[list] ?? []).map((_, at) => [list, at, 'agent'])),
    ...(template.modules ?? []).flatMap(({ inputs = [] }, at) =>
      inputs.flatMap(({ key }, row) =>
        key === 'agent_name' ? [['modules', at, 'inputs', row, 'value']] : [],
      ),
    ),
  ];
  return [
    ...places.filter((path) => getIn(template, path) === from).map((path) => ({ path, value: to })),
    ...relabel(template, 'coder_agent', from, to),
  ];
}

export function rename(template: Template, path: Path, previous: string): Template {
  if (path[0] !== 'parameters') return followLabel(template, path, previous);
  const followed = applyEdits(template, followStoredName(template, path, previous));
  return path.at(-1) === 'label' ? followLabel(followed, path, previous) : followed;
}

/** Presets answer a parameter by its stored name, which is its label where it has no other. */
function followStoredName(
  { parameters = [], presets = [] }: Template,
  [, index, key = '']: Path,
  previous: string,
): ValueEdit[] {
  const storedName = ({ name, label }: Parameter): unknown => name || label;
  const row = parameters[Number(index)] ?? {};
  const [from, to] = [storedName({ ...row, [key]: previous }), storedName(row)];
  const isTaken = parameters.some((other) => other !== row && [from, to].includes(storedName(other)));
  if (typeof to !== 'string' || isTaken) return [];
  return presets.flatMap(({ parameters: answers }, at) => {
    const keys = Array.isArray(answers) ? answers.map((answer): unknown => answer.key) : [];
    const path = ['presets', at, 'parameters', keys.indexOf(from), 'key'];
    return from && keys.includes(from) && !keys.includes(to) ? [{ path, value: to }] : [];
  });
}

function followLabel(template: Template, path: Path, previous: string): Template {
  const { prefix, unnamed } = namespaceAt(template, path);
  const from = previous || unnamed;
  const to = getIn(template, path) || unnamed;
  if (!prefix || !from || typeof to !== 'string' || isShared(template, path, from, to)) return template;
  const edits = path[0] === 'agents' ? followAgent(template, from, to) : relabel(template, prefix, from, to);
  return applyEdits(template, edits);
}

/** What the addresses of the thing named at `path` start with, and its name while the field is empty. */
function namespaceAt(template: Template, [list, key]: Path): { prefix?: string; unnamed?: string } {
  if (list === 'compute' && key !== 'label') {
    const claim = template.compute?.kubernetes?.volume?.claim ?? computeDefaults.claim;
    return { prefix: key === 'docker' ? 'docker_volume' : claim, unnamed: computeDefaults.volume };
  }
  if (list === 'compute') return { prefix: computeType(template), unnamed: computeDefaults.label };
  if (list === 'locals') return { prefix: 'local' };
  if (list !== 'layout') return { prefix: blockKinds.find((kind) => kind.list === list)?.prefix };
  if (key === 'tags') return { prefix: 'data.coder_workspace_tags', unnamed: defaultTagsLabel };
  return { prefix: `data.${dataSources[key as DataSource]}`, unnamed: defaultDataLabel };
}

/** Where another row has either name, as after duplicating one, the references are that row's. */
function isShared(template: Template, [list = '', index]: Path, from: string, to: string): boolean {
  const rows = getIn(template, [list]);
  return Array.isArray(rows) && rows.some((row, at) => at !== index && [from, to].includes(row?.label));
}
