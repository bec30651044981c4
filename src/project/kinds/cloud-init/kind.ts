import { adviseOnBoot, cloudInitRules } from '../../../checks/cloud-init/rules.ts';
import { machineRules } from '../../../checks/machine/rules.ts';
import { cloudInitImporter } from '../../../importers/cloud-init/importer.ts';
import { bootsOf, deriveCloudInit } from '../../../renderers/cloud-init/derive.ts';
import { writeCloudInit } from '../../../renderers/cloud-init/write.ts';
import { acrossNodes } from '../../../renderers/templating/nodes.ts';
import type { CloudInitValues } from '../../../schemas/cloud-init/definition.ts';
import type { Kind } from '../kind.ts';

export const cloudInitKind: Kind<CloudInitValues> = {
  renderer: { write: writeCloudInit, derive: deriveCloudInit, isFinalJudge: true },
  importer: cloudInitImporter,
  adviser: {
    rules: [...machineRules, ...cloudInitRules],
    advise: (resource, { files }) =>
      acrossNodes(
        bootsOf(resource, files).map((boot) => ({
          node: boot.machine.node,
          diagnostics: adviseOnBoot({ resource, boot }),
        })),
      ),
  },
};
