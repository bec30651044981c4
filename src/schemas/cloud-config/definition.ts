import { getIn } from '../../formats/path.ts';
import type { Definition } from '../definition.ts';
import { followTable, renameColumn, renameVariable } from '../templating/rename.ts';
import { templateReferences } from '../templating/template.ts';
import { type CloudConfigValues, cloudConfigResource } from './resource.ts';
import { cloudConfigTargets, cloudinit, module2016 } from './targets.ts';

const current = cloudConfigResource(cloudinit);
const forModule = cloudConfigResource(module2016);

export const cloudConfigDefinition: Definition<CloudConfigValues> = {
  targets: cloudConfigTargets,
  schema: (target) => (target === module2016 ? forModule : current),
  initialValues: {},
  references: ({ template }, target) => (target === module2016 ? [] : templateReferences(template)),
  rename(values, path, previous) {
    if (path.at(-1) === 'table') return { ...values, template: followTable(values.template ?? {}, previous) };
    const name = getIn(values, path);
    const { template, terraform, ...config } = values;
    if (!template?.enabled || typeof name !== 'string' || !name || !previous) return values;
    return {
      ...values,
      ...renameVariable(config, previous, name),
      template: renameColumn(template, previous, name),
    };
  },
};
