import { type Diagnostic, under } from '../../formats/diagnostic.ts';
import { isExpression } from '../../formats/expression.ts';
import type { Path } from '../../formats/path.ts';
import { hyphenated } from './agent.ts';
import { agentLists, type BlockList, blockKinds, type Row } from './blocks.ts';
import { coder06, duplicates, error, identifier, isLeftOut, setTo } from './common.ts';
import { checkOldShape } from './parameter-rules.ts';
import { isBetweenTargets } from './provider-version.ts';
import { followAgent } from './rename.ts';
import type { Template } from './template.ts';
import { agentNamed, completeRows, hasCompute } from './wiring.ts';

/** Checks that need more than one row. Those that need the HCL parser run on the rendered text. */
export function checkTemplate(template: Template, target: string): Diagnostic[] {
  const isOld = target === coder06 && !isBetweenTargets(template.layout?.provider_version);
  return [
    ...(template.agents ?? []).flatMap(({ label }, at) =>
      checkAgentName(template, label, ['agents', at, 'label']),
    ),
    ...(isOld ? (template.parameters ?? []) : []).flatMap((row, at) =>
      checkOldShape(row).map((found) => under(['parameters', at], found)),
    ),
    ...blockKinds.flatMap(({ list }) => checkLabels(template, list)),
    ...duplicates('duplicate-name', 'locals', template.locals, 'label'),
    ...checkUnique(template, 'apps', 'slug', 'duplicate-slug'),
    ...checkUnique(template, 'parameters', 'name', 'duplicate-parameter'),
    ...checkUnique(template, 'presets', 'name', 'duplicate-preset'),
    ...checkDefaultPreset(template),
    ...checkUnique(template, 'metadata', 'resource_id', 'duplicate-metadata'),
    ...checkFilled(
      template,
      'agents',
      'os',
      'Choose an operating system: no compute here gives this agent one.',
    ),
    ...checkFilled(
      template,
      'agents',
      'arch',
      'Choose an architecture: no compute here gives this agent one.',
    ),
    ...checkFilled(
      template,
      'metadata',
      'resource_id',
      'Name the resource to describe: there is no compute to follow.',
    ),
    ...(template.env ?? []).flatMap(({ name, label }, at) =>
      typeof name === 'object' && label === undefined
        ? [
            error('required', 'Name the block: it can only follow a variable that is plain text.', [
              'env',
              at,
              'label',
            ]),
          ]
        : [],
    ),
    ...agentLists.flatMap((list) =>
      (template[list] ?? []).flatMap(({ agent }, at) =>
        list === 'modules' && agent === undefined ? [] : checkAgent(template, agent, [list, at, 'agent']),
      ),
    ),
    ...(hasCompute(template) ? checkAgent(template, template.compute?.agent, ['compute', 'agent']) : []),
  ];
}

function checkAgentName(template: Template, name: string | undefined, path: Path): Diagnostic[] {
  if (name === undefined || !identifier.safeParse(name).success) return [];
  const mended = hyphenated(name);
  if (mended === name) return [];
  const message = `Coder refuses the agent name "${name}". Use letters and digits, with single hyphens between them.`;
  if (!/^[a-z]/i.test(mended) || agentNamed(template, mended)) return [error('agent-name', message, path)];
  const edits = [{ path, value: mended }, ...followAgent(template, name, mended)];
  return [error('agent-name', message, path, { title: `Rename to ${mended}`, edits })];
}

function checkLabels(template: Template, list: BlockList): Diagnostic[] {
  // Agent names become host names, where case makes no difference.
  const rows = completeRows(template, list).map(({ label }) => ({
    label: list === 'agents' ? label?.toLowerCase() : label,
  }));
  return duplicates('duplicate-name', list, rows, 'label');
}

/** Two conditional blocks may never exist together, so they can share a name. */
function isConditional({ count }: Row): boolean {
  return isExpression(count) ? !/^[\w.-]+\.start_count$/.test(count.expr) : count === 0;
}

function checkUnique(template: Template, list: BlockList, key: string, code: string): Diagnostic[] {
  const rows = completeRows(template, list).map((row) => {
    const value = isConditional(row) ? undefined : row[key];
    const isAddress = key === 'resource_id' && isExpression(value) && !value.expr.includes('each.');
    return { [key]: isAddress ? value.expr : value };
  });
  return duplicates(code, list, rows, key);
}

function checkDefaultPreset({ presets = [] }: Template): Diagnostic[] {
  return presets
    .flatMap((row, at) => (row.default === true && !isConditional(row) ? [['presets', at, 'default']] : []))
    .slice(1)
    .map((path) =>
      error(
        'duplicate-default',
        'Only one preset can be chosen at first.',
        path,
        setTo('Turn it off', path, undefined),
      ),
    );
}

function checkFilled(template: Template, list: BlockList, key: string, message: string): Diagnostic[] {
  return completeRows(template, list).flatMap((row, at) =>
    row[key] === undefined || isLeftOut(row[key]) ? [error('required', message, [list, at, key])] : [],
  );
}

function checkAgent(template: Template, name: unknown, path: Path): Diagnostic[] {
  if (name !== undefined && typeof name !== 'string') return [];
  if (agentNamed(template, name)) return [];
  const labels = (template.agents ?? []).flatMap(({ label }) => label ?? []);
  if (labels.length === 0)
    return [error('unknown-agent', 'This needs an agent. Add one under Agents.', path)];
  const fix = labels.length === 1 ? setTo(`Use ${labels[0]}`, path, labels[0]) : undefined;
  return [error('unknown-agent', `No agent is named "${name}". Choose ${labels.join(', ')}.`, path, fix)];
}
