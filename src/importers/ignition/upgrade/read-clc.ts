import { hasTemplateSyntax, isExpression } from '../../../formats/expression.ts';
import { setIn } from '../../../formats/path.ts';
import { nodeAt, type YamlNode } from '../../../formats/yaml/nodes.ts';
import { readYaml, type YamlReading } from '../../../formats/yaml/read.ts';
import { decodeClc } from '../../../renderers/ignition/clc/decode.ts';
import { dialects } from '../../../renderers/ignition/clc/dialects.ts';
import { DiagnosticLog } from '../../../renderers/ignition/report.ts';
import { childOf, type Field } from '../../../schemas/field.ts';
import { type ClcConfig, clcConfig } from '../../../schemas/ignition/clc/config.ts';
import type { ClcTarget } from '../../../schemas/ignition/clc/targets.ts';
import type { UpgradeNote } from '../../importer.ts';
import { suitsForm } from '../../templating/template-yaml.ts';
import { valuesFromYaml } from '../../values-from-yaml.ts';

export interface ClcReading {
  config: ClcConfig;
  /** What the text has and `config` doesn't. */
  notes: UpgradeNote[];
}

export interface ClcText {
  file: string;
  text: string;
  isTemplate: boolean;
}

/**
 * Reads a config from its text rather than from the form, which holds less than the transpiler takes.
 * `undefined` where its structure can't be known: broken YAML, or a template that makes its own entries.
 */
export function readClc({ file, text, isTemplate }: ClcText, target: ClcTarget): ClcReading | undefined {
  const reading = readYaml(text, { library: 'v1', template: isTemplate });
  if (reading.diagnostics.length > 0) return undefined;
  const { config, notes } = isTemplate
    ? readTemplate(reading, file, target)
    : readPlain(reading, file, target);
  const { root } = reading;
  if (isTemplate && root) {
    const isOpaque = !suitsForm(text, root) || makesEntries(clcConfig, root);
    if (isOpaque || isExpression(config.docker?.flags)) return undefined;
  }
  return { config: withBinaries(config, root), notes };
}

function readPlain(reading: YamlReading, file: string, target: ClcTarget): ClcReading {
  const log = new DiagnosticLog(reading.position);
  const { config } = decodeClc(reading.root, file, dialects[target], log);
  const unread = log.diagnostics.filter(
    ({ severity, path }) => severity !== 'advice' && path?.at(-1) !== '<<',
  );
  const notes = unread.map(
    ({ line, message }): UpgradeNote => ({ outcome: 'dropped', what: `Line ${line}`, why: message }),
  );
  return { config, notes };
}

function readTemplate({ root, position }: YamlReading, file: string, target: ClcTarget): ClcReading {
  const scope = { target, template: true };
  const { values, kept } = valuesFromYaml(root, clcConfig, scope, { file, library: 'v1', position });
  const notes = kept
    .filter(({ what }) => !/\.contents\.inline,/.test(what))
    .map(
      ({ line, what }): UpgradeNote => ({
        outcome: 'dropped',
        what: `Line ${line}`,
        why: `There is no place for ${what}.`,
      }),
    );
  return { config: values as ClcConfig, notes };
}

/** Whether Terraform writes whole entries, which would stay in the old dialect. */
function makesEntries(field: Field, node: YamlNode | undefined): boolean {
  const holdsEntries =
    field.control === 'group' || (field.control === 'list' && field.item.control === 'group');
  if (node?.type === 'scalar') return holdsEntries && hasTemplateSyntax(node.text);
  if (node?.type === 'list')
    return field.control === 'list' && node.items.some((item) => makesEntries(field.item, item));
  if (!node || field.control !== 'group') return false;
  return node.entries.some(({ key, value }) => {
    const child = childOf(field, key);
    return child !== undefined && makesEntries(child, value);
  });
}

/** No form holds `!!binary`, but a data URL says the same. */
function withBinaries(config: ClcConfig, root: YamlNode | undefined): ClcConfig {
  return (config.storage?.files ?? []).reduce((result, { contents }, at) => {
    const path = ['storage', 'files', at, 'contents'];
    const node = nodeAt(root, ...path, 'inline');
    if (node?.type !== 'scalar' || node.tag !== '!!binary') return result;
    return setIn(result, path, {
      remote: { ...contents?.remote, url: `data:;base64,${node.text.replace(/[\r\n]/g, '')}` },
    });
  }, config);
}
