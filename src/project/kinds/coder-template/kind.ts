import { adviseOnTemplate, templateRules } from '../../../checks/coder-template/advise.ts';
import { checkProvisionerRoles, missingRole } from '../../../checks/coder-template/provisioner-role.ts';
import { checkProvisionerTags, unmatchedTags } from '../../../checks/coder-template/provisioner-tags.ts';
import { fetchedAmong } from '../../../formats/terraform/fetched-paths.ts';
import { coderTemplateImporter } from '../../../importers/coder-template/importer.ts';
import { coderTemplateUpgrader } from '../../../importers/coder-template/upgrader.ts';
import { coderTemplateRenderer } from '../../../renderers/coder-template/renderer.ts';
import type { Template } from '../../../schemas/coder-template/template.ts';
import type { Kind } from '../kind.ts';

export const coderTemplateKind: Kind<Template> = {
  renderer: coderTemplateRenderer,
  importer: coderTemplateImporter,
  upgrader: coderTemplateUpgrader,
  adviser: {
    rules: templateRules,
    crossChecks: [
      { ...unmatchedTags, check: checkProvisionerTags },
      { ...missingRole, check: checkProvisionerRoles },
    ],
    advise: ({ values, parsed }, { files }) =>
      adviseOnTemplate(values, [...files, ...fetchedAmong(parsed?.files)]),
  },
};
