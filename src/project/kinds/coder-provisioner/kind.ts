import { provisionerRules } from '../../../checks/coder-provisioner/rules.ts';
import { checkKeySecrets, sharedKeySecret } from '../../../checks/coder-provisioner/shared-secret.ts';
import { runRules } from '../../../checks/rule.ts';
import { coderProvisionerImporter } from '../../../importers/coder-provisioner/importer.ts';
import { coderProvisionerUpgrader } from '../../../importers/coder-provisioner/upgrader.ts';
import { manifestIn } from '../../../renderers/coder-provisioner/manifest.ts';
import { coderProvisionerRenderer } from '../../../renderers/coder-provisioner/renderer.ts';
import type { ProvisionerValues } from '../../../schemas/coder-provisioner/definition.ts';
import type { Kind } from '../kind.ts';

export const coderProvisionerKind: Kind<ProvisionerValues> = {
  renderer: coderProvisionerRenderer,
  importer: coderProvisionerImporter,
  upgrader: coderProvisionerUpgrader,
  adviser: {
    rules: provisionerRules,
    crossChecks: [{ ...sharedKeySecret, check: checkKeySecrets }],
    advise: ({ values, parsed }, { files }) =>
      runRules(provisionerRules, { ...values, written: parsed && manifestIn(files) }),
  },
};
