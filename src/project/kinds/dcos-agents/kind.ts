import { dcosAgentsRules } from '../../../checks/dcos-agents/rules.ts';
import { runRules } from '../../../checks/rule.ts';
import { dcosAgentsImporter } from '../../../importers/dcos-agents/importer.ts';
import { dcosAgentsUpgrader } from '../../../importers/dcos-agents/upgrader.ts';
import { dcosAgentsRenderer } from '../../../renderers/dcos-agents/renderer.ts';
import type { DcosAgentsValues } from '../../../schemas/dcos-agents/resource.ts';
import type { Kind } from '../kind.ts';

export const dcosAgentsKind: Kind<DcosAgentsValues> = {
  renderer: dcosAgentsRenderer,
  importer: dcosAgentsImporter,
  upgrader: dcosAgentsUpgrader,
  adviser: { rules: dcosAgentsRules, advise: (resource) => runRules(dcosAgentsRules, resource) },
};
