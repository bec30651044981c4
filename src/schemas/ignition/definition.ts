import { getIn, setIn } from '../../formats/path.ts';
import type { Definition } from '../definition.ts';
import type { Field } from '../field.ts';
import { platformOf } from '../runs-on.ts';
import { followTable, renameColumn, renameVariable } from '../templating/rename.ts';
import { templateReferences } from '../templating/template.ts';
import { headerOn, type IgnitionValues, ignitionResource } from './resource.ts';
import type { SourceValues } from './source.ts';
import { ignitionTargets } from './targets.ts';

const schemas = new Map<string, Field>();

export const ignitionDefinition: Definition<IgnitionValues> = {
  targets: ignitionTargets,
  schema(target) {
    const schema = schemas.get(target) ?? ignitionResource(target);
    schemas.set(target, schema);
    return schema;
  },
  initialValues: { config: headerOn('butane'), pretty_print: true },
  // With a platform under Runs on, the user has chosen the next step already.
  terraformTarget: ({ config, runsOn }, target) =>
    target === 'butane' && !platformOf(runsOn) && ['fcos', 'flatcar'].includes(String(config?.variant))
      ? 'ct-0.14'
      : undefined,
  references: ({ template }) => templateReferences(template),
  rename(values, path, previous) {
    if (path.at(-1) === 'table') return { ...values, template: followTable(values.template ?? {}, previous) };
    const name = getIn(values, path);
    if (!values.template?.enabled || typeof name !== 'string' || !name || !previous) return values;
    const inSource = <Source extends SourceValues>(source: Source): Source => {
      const held = (['config', 'butane', 'text'] as const).filter((key) => key in source && !source.plain);
      return held.reduce(
        (renamed, key) => setIn(renamed, [key], renameVariable(source[key], previous, name)),
        source,
      );
    };
    return {
      ...inSource(values),
      ...(values.snippets && { snippets: values.snippets.map(inSource) }),
      template: renameColumn(values.template, previous, name),
    };
  },
};
