import { adviseOnBoots, cloudConfigRuleInfo } from '../../../checks/cloud-config/advise.ts';
import { etcdSubject } from '../../../checks/cloud-config/subjects.ts';
import { cloudConfigImporter } from '../../../importers/cloud-config/importer.ts';
import { cloudConfigUpgrader } from '../../../importers/conversions/cloud-config-to-ignition/upgrader.ts';
import { bootsOf, deriveCloudConfig } from '../../../renderers/cloud-config/derive.ts';
import { writeCloudConfig } from '../../../renderers/cloud-config/write.ts';
import { acrossNodes } from '../../../renderers/templating/nodes.ts';
import type { CloudConfigValues } from '../../../schemas/cloud-config/resource.ts';
import type { Kind } from '../kind.ts';

export const cloudConfigKind: Kind<CloudConfigValues> = {
  renderer: { write: writeCloudConfig, derive: deriveCloudConfig, isFinalJudge: true },
  importer: cloudConfigImporter,
  upgrader: cloudConfigUpgrader,
  adviser: {
    rules: cloudConfigRuleInfo,
    advise: (resource, { files }) => acrossNodes(adviseOnBoots(resource, bootsOf(resource, files))),
    etcdOf: (resource, { files }) => bootsOf(resource, files).map((boot) => etcdSubject({ resource, boot })),
  },
};
