import type { HclSyntax } from '../../formats/hcl/tree.ts';
import type { DcosAgentsValues } from '../../schemas/dcos-agents/resource.ts';
import { defaults, moduleTarget, roleOf, scriptName } from '../../schemas/dcos-agents/settings.ts';
import { badExpressions } from '../bad-expressions.ts';
import type { Renderer } from '../renderer.ts';
import { moduleCall } from './module-call.ts';
import { plainResources } from './plain-resources.ts';
import { declaredVariables } from './references.ts';
import { agentScript, knownSettings } from './script.ts';

export const dcosAgentsRenderer: Renderer<DcosAgentsValues> = {
  write({ target, values, isImported }) {
    const path = values.file ?? defaults.file;
    // Imported code declares its own variables, perhaps in a file that wasn't brought along.
    const body =
      target === moduleTarget
        ? moduleCall(values)
        : plainResources(values, isImported ? [] : declaredVariables(values));
    return [{ format: 'hcl', path, syntax: syntaxOf(values, target), body }];
  },

  derive({ values, target }) {
    const path = scriptName(roleOf(values));
    const { text, spans } = agentScript(knownSettings(values));
    return {
      files: [{ path, text, spans, language: 'shell', role: 'derived', executable: true }],
      diagnostics: badExpressions(values, syntaxOf(values, target)),
    };
  },
};

function syntaxOf({ syntax }: DcosAgentsValues, target: string): HclSyntax {
  return target === moduleTarget && syntax !== 'current' ? '0.11' : 'current';
}
