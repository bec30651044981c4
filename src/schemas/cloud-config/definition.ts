import type { Definition } from '../definition.ts';
import { renameInConfigFile } from '../templating/rename.ts';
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
  rename: renameInConfigFile,
};
