import { escapeTemplate, isExpression, isInterpolated } from '../../../formats/expression.ts';
import { isRecord, setIn } from '../../../formats/path.ts';
import { userDataOf } from '../../../renderers/cloud-config/user-data.ts';
import { writeSource } from '../../../renderers/sources.ts';
import { configFileOf } from '../../../renderers/templating/config-file.ts';
import { listKeys } from '../../../schemas/cloud-config/lists.ts';
import type { CloudConfigResource, CloudConfigValues } from '../../../schemas/cloud-config/resource.ts';
import { module2016, moduleDefaults } from '../../../schemas/cloud-config/targets.ts';
import type { TemplateVariable } from '../../../schemas/templating/template.ts';
import { readConfig } from '../../cloud-config/read-config.ts';
import type { UpgradeNote } from '../../importer.ts';

export interface Source {
  values: CloudConfigValues;
  notes: UpgradeNote[];
}

/** A resource as a form of the newest target that says everything outright, unless its text can't be read. */
export function sourceOf(resource: CloudConfigResource): Source | undefined {
  if (resource.target === module2016) return asTemplate(withModuleDefaults(resource.values));
  const { text } = resource.values;
  return text === undefined ? { values: resource.values, notes: [] } : fromText(resource, text);
}

/** Template text has no parts that could be carried over one by one, so its first machine stands for it. */
function fromText(resource: CloudConfigResource, text: string): Source | undefined {
  const { cloud, terraform } = resource.values;
  const path = configFileOf(resource.values);
  const source = writeSource({ format: 'text', path, language: 'yaml', text, field: ['text'] });
  const [first] = userDataOf(resource, [source]).userData;
  const reading = first && !first.file.hasPlaceholders && readConfig(path, first.file.text, false);
  if (!reading || reading.failure) return undefined;
  const why = `It isn't YAML until it is rendered, so what it gives for ${first.node ?? 'the samples'} was upgraded. Put the variables back in.`;
  const lost = reading.kept.map(
    ({ what }): UpgradeNote => ({ outcome: 'dropped', what, why: 'It has no form.' }),
  );
  return {
    values: { ...reading.values, cloud, terraform },
    notes: [{ outcome: 'dropped', what: 'The template', why }, ...lost],
  };
}

function withModuleDefaults(values: CloudConfigValues): CloudConfigValues {
  const { 'cert-file': certificate, 'key-file': key } = values.etcd2 ?? {};
  const credentials = {
    ...(certificate && { 'etcd-certfile': certificate }),
    ...(key && { 'etcd-keyfile': key }),
  };
  return {
    ...values,
    etcd2: { ...values.etcd2, enabled: values.etcd2?.enabled !== false },
    fleet: { ...values.fleet, enabled: values.fleet?.enabled !== false },
    flannel: {
      ...moduleDefaults.flannel,
      ...credentials,
      ...values.flannel,
      enabled: values.flannel?.enabled !== false,
    },
    locksmith: setIn({ ...credentials, ...values.locksmith }, ['reboot-strategy'], undefined),
    update: { ...moduleDefaults.update, ...values.update },
  };
}

/** Each Terraform expression in a module call becomes a template variable with that value. */
function asTemplate({ terraform, ...call }: CloudConfigValues): Source {
  const unseen = listKeys.filter((key) => isExpression(call[key]));
  const notes = unseen.map(
    (what): UpgradeNote => ({
      outcome: 'dropped',
      what,
      why: 'Only Terraform knows this YAML. Move it over by hand.',
    }),
  );
  const config = unseen.reduce((values, key) => setIn(values, [key], undefined), call);
  const names = new Map<string, string>();
  const nameOf = (expr: string): string => {
    const wanted = /^(?:var|local)\.([\w-]+)$/.exec(expr)?.[1] ?? 'value';
    const name =
      names.get(expr) ?? ([...names.values()].includes(wanted) ? `${wanted}_${names.size + 1}` : wanted);
    names.set(expr, name);
    return name;
  };
  const convert = (value: unknown): unknown => {
    if (typeof value === 'string') return escapeTemplate(value);
    if (isExpression(value)) return { expr: nameOf(value.expr) };
    if (isInterpolated(value)) {
      return value.parts
        .map((part) => (isExpression(part) ? `\${${nameOf(part.expr)}}` : escapeTemplate(part)))
        .join('');
    }
    if (Array.isArray(value)) return value.map(convert);
    return isRecord(value)
      ? Object.fromEntries(Object.entries(value).map(([key, held]) => [key, convert(held)]))
      : value;
  };
  const converted = convert(config) as CloudConfigValues;
  if (names.size === 0) return { values: { ...config, terraform }, notes };
  const variables = [...names].map(([expr, name]): TemplateVariable => ({ name, value: { expr } }));
  notes.push({
    outcome: 'changed',
    what: 'Terraform expressions',
    why: `They are now the template variables ${[...names.values()].join(', ')}.`,
  });
  return { values: { ...converted, terraform, template: { enabled: true, variables } }, notes };
}
