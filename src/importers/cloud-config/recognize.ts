import type { Diagnostic } from '../../formats/diagnostic.ts';
import { validate } from '../../renderers/cloud-config/validate/validate.ts';
import { cloudinit } from '../../schemas/cloud-config/targets.ts';
import { goTemplateRefusal, hasGoActions } from '../templating/go-template.ts';
import { hasDirective } from '../templating/template-yaml.ts';

/** Why a file with the right first line is no config for coreos-cloudinit, if it isn't. */
export function refusalOf(file: string, text: string): Diagnostic | undefined {
  const isGoTemplate = hasGoActions(text) && !hasDirective(text) && !validate(text, cloudinit).loaded;
  return isGoTemplate ? goTemplateRefusal(file) : undefined;
}
