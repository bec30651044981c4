import { freeVariables } from '../../formats/template/render.ts';
import { repoOf } from '../../formats/terraform/repo.ts';
import { effectiveEntries, nodeAt, textAt } from '../../formats/yaml/nodes.ts';
import { readYaml } from '../../formats/yaml/read.ts';
import { type CloudInit, networkFileOf, networkFilesFor } from '../../renderers/cloud-init/files.ts';
import { networkIn } from '../../renderers/cloud-init/validate-network.ts';
import { configFileOf } from '../../renderers/templating/config-file.ts';
import { type CloudInitValues, cloudInitTarget } from '../../schemas/cloud-init/definition.ts';
import { type NetworkValues, networkForm } from '../../schemas/cloud-init/network.ts';
import type { InputFile } from '../importer.ts';
import type { Outcome } from '../outcome.ts';
import type { Reading } from '../templating/from-config.ts';
import { hasDirective, suitsForm } from '../templating/template-yaml.ts';
import { valuesFromYaml } from '../values-from-yaml.ts';

/** A config that was read, with the network config beside it. */
export function withNetwork(
  outcome: Outcome<CloudInitValues>,
  files: readonly InputFile[],
  editing?: CloudInit,
): Outcome<CloudInitValues> {
  if (outcome.failure) return outcome;
  const [{ found }, start] = [outcome, editing?.values];
  const { template, terraform } = found.values;
  const textOf = (path: string) => repoOf(files).file(found.root + path)?.text;
  const usual = networkFilesFor(configFileOf(found.values));
  const file = (start ? (start.network ? [networkFileOf(start)] : []) : usual).find(
    (path) => textOf(path) !== undefined,
  );
  const text = file && textOf(file);
  // A template beside plain user data has variables that this resource doesn't know.
  if (!file || text === undefined || (!start && !template && /[$%]\{/.test(text))) return outcome;

  const reading = readNetwork(file, text, template !== undefined, start?.network);
  if (reading.failure) return { failure: { ...reading.failure, file: found.root + file } };
  const known = template?.variables ?? [];
  const more = freeVariables(text).filter((name) => !known.some((variable) => variable.name === name));
  const values = {
    ...found.values,
    network: { ...reading.values, ...(file !== usual[0] && { file }) },
    // Kindling's own code passes both files the same variables. Anyone else's has its own for each.
    ...(template &&
      terraform?.omit &&
      more.length > 0 &&
      (!editing || editing.isImported) && {
        template: { ...template, variables: [...known, ...more.map((name) => ({ name }))] },
      }),
  };
  return {
    found: {
      ...found,
      values,
      sources: [...found.sources, file],
      kept: [...found.kept, ...reading.kept],
      summary: `${found.summary} ${file} is its network config.`,
    },
  };
}

function readNetwork(
  file: string,
  text: string,
  isTemplate: boolean,
  previous?: NetworkValues,
): Reading<NetworkValues> {
  const asText = { values: { text }, kept: [] };
  if (previous?.text !== undefined) return asText;
  const { root, diagnostics, position } = readYaml(text, { template: isTemplate });
  // A slip while typing must not take the form away; a directive is no slip.
  if (diagnostics[0]) return previous && !hasDirective(text) ? { failure: diagnostics[0] } : asText;
  const network = networkIn(root);
  if (network && (network.type !== 'map' || textAt(network, 'version') === '1' || nodeAt(network, 'config')))
    return asText;
  if (isTemplate && root && !suitsForm(text, root)) return asText;
  const devices = network && {
    ...network,
    entries: effectiveEntries(network).filter(({ key }) => key !== 'version'),
  };
  const scope = { target: cloudInitTarget, template: isTemplate };
  const { values, kept } = valuesFromYaml(devices, networkForm, scope, { file, library: 'v3', position });
  return { values: { ...values, ...(network !== root && { isNested: true }) }, kept };
}
