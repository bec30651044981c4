import type { Diagnostic } from '../../formats/diagnostic.ts';
import { folderOf } from '../../formats/file-path.ts';
import type { HclDocument } from '../../formats/hcl/ast.ts';
import { parseHcl } from '../../formats/hcl/parse.ts';
import { positionsIn } from '../../formats/spans.ts';
import { agentScript, knownSettings } from '../../renderers/dcos-agents/script.ts';
import type { DcosAgentsValues } from '../../schemas/dcos-agents/resource.ts';
import { defaults, labelOf, moduleTarget, roleOf, scriptName } from '../../schemas/dcos-agents/settings.ts';
import type { Resource } from '../../schemas/resource.ts';
import type { Found, Importer, InputFile } from '../importer.ts';
import { isTerraformFile } from '../signs.ts';
import { hasBareExpressions, readModuleCalls } from './module-call.ts';
import { readPlainResources } from './plain-resources.ts';
import { mentionsAgents, sign } from './sign.ts';
import type { Reading } from './values-reader.ts';

type FoundAgents = Found<DcosAgentsValues>;

export const dcosAgentsImporter: Importer<DcosAgentsValues> = {
  sign,
  find(files, editing) {
    const found: FoundAgents[] = [];
    const failures: Diagnostic[] = [];
    for (const { path, text } of files) {
      if (
        text === undefined ||
        !isTerraformFile(path) ||
        !(editing ? folderOf(path) === '' : mentionsAgents.test(text))
      )
        continue;
      const parsed = parseHcl(text);
      if (parsed.error) {
        const { message, line, column } = parsed.error;
        failures.push({ severity: 'error', code: 'hcl-syntax', message, file: path, line, column });
      } else {
        found.push(...readingsOf(parsed).map((reading) => place(reading, path, text, files)));
      }
    }
    if (!editing) return { found, failures };
    if (failures.length > 0) return { found: [], failures };
    const edited = theOneEdited(found, editing);
    return edited ? { found: [edited], failures } : { found: [], failures: [nothingLeft(editing)] };
  },
  startOf: ({ file, label, agent_role }) => ({ file, label, agent_role }),
};

function readingsOf(document: HclDocument): Reading[] {
  // Strings are escaped differently in 0.11, so a call in that syntax is read again as such.
  const legacy = hasBareExpressions(document) ? undefined : parseHcl(document.text, '0.11');
  return [...readModuleCalls(legacy && !legacy.error ? legacy : document), ...readPlainResources(document)];
}

function place(reading: Reading, path: string, text: string, files: readonly InputFile[]): FoundAgents {
  const { label, target, values, unread } = reading;
  const root = folderOf(path);
  const file = path.slice(root.length);
  const beside = files
    .filter((other) => other.path.startsWith(root) && other.text !== undefined)
    .map((other) => ({ ...other, path: other.path.slice(root.length) }));
  const moduleFiles = beside.filter((other) => /^[^/]+\.(tf|tofu|tfvars)$/.test(other.path));
  const script = beside.find((other) => other.path === scriptName(roleOf(values)));
  const isOurScript = script?.text?.replaceAll('\r\n', '\n') === agentScript(knownSettings(values)).text;
  const positionOf = positionsIn(text);
  const how = target === moduleTarget ? 'a call of the Terraform 0.11 module' : 'plain Terraform resources';
  return {
    name: label,
    target,
    root,
    values: file === defaults.file ? values : { ...values, file },
    sources: [...moduleFiles, ...(script && !isOurScript ? [script] : [])].map((source) => source.path),
    absorbed: script && isOurScript ? [script.path] : [],
    kept: unread
      .toSorted((a, b) => a.from - b.from)
      .map(({ from, what }) => ({ file, line: positionOf(from).line, what })),
    summary: `Read ${roleOf(values)} DC/OS agents from ${path}, as ${how}.`,
  };
}

/** A file often installs both roles. The name says which is ours; once that has been retyped, the role does. */
function theOneEdited(
  found: FoundAgents[],
  { values, target }: Resource<DcosAgentsValues>,
): FoundAgents | undefined {
  const role = roleOf(values);
  const label = labelOf(values, target);
  return (
    found.find((one) => one.name === label) ??
    found.find((one) => roleOf(one.values) === role) ??
    (found.length === 1 ? found[0] : undefined)
  );
}

function nothingLeft({ values }: Resource<DcosAgentsValues>): Diagnostic {
  return {
    severity: 'error',
    code: 'dcos-not-found',
    message:
      'The form needs a call of the DC/OS agents module, or a terraform_data resource NAME with the locals NAME_hosts, NAME_settings and NAME_environment.',
    file: values.file ?? defaults.file,
  };
}
