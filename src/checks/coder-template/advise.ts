import type { Diagnostic } from '../../formats/diagnostic.ts';
import { readModule } from '../../formats/hcl/module.ts';
import type { Span } from '../../formats/spans.ts';
import type { Template } from '../../schemas/coder-template/template.ts';
import { type Rule, runRules } from '../rule.ts';
import { agentArch, agentWiring, idleAgent } from './compute-rules.ts';
import { dockerLocalhost } from './docker-rules.ts';
import { prebuildAnswer, presetValue } from './preset-rules.ts';
import { milliBytes, requestAboveLimit } from './quantity-rules.ts';
import { backgroundOutput, crlfScript, escapedTwice, fiveFieldCron, valueAsText } from './script-rules.ts';
import { shellScripts } from './scripts.ts';
import type { Subject } from './subject.ts';

export const templateRules: readonly Rule<Subject>[] = [
  crlfScript,
  backgroundOutput,
  escapedTwice,
  valueAsText,
  fiveFieldCron,
  dockerLocalhost,
  agentArch,
  agentWiring,
  idleAgent,
  milliBytes,
  requestAboveLimit,
  presetValue,
  prebuildAnswer,
];

export function adviseOnTemplate(
  template: Template,
  files: readonly { path: string; text: string; spans?: Span[] }[],
): Diagnostic[] {
  const subject = {
    template,
    files,
    scripts: shellScripts(template),
    module: readModule(files, { syntax: 'current' }),
  };
  // The provider itself warns of a five-field schedule.
  return runRules(templateRules, subject).map((found) =>
    found.code === fiveFieldCron.code ? { ...found, severity: 'warning' } : found,
  );
}
