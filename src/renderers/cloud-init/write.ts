import { body } from '../../formats/hcl/tree.ts';
import { mapping, scalar, sequence, type YamlMap, type YamlTree } from '../../formats/yaml/tree.ts';
import { configForm, mountColumns } from '../../schemas/cloud-init/config.ts';
import { runsOn } from '../../schemas/cloud-init/definition.ts';
import { networkForm } from '../../schemas/cloud-init/network.ts';
import { cloudConfigHeader } from '../../schemas/templating/config-file.ts';
import { cloudInitMark } from '../../schemas/user-data.ts';
import type { Document, HclDocument, TextDocument, YamlDocument } from '../renderer.ts';
import { withRunsOn } from '../runs-on/write.ts';
import { configFileOf, plainTerraform } from '../templating/config-file.ts';
import { groupToYaml } from '../values-to-yaml.ts';
import { type CloudInit, networkFileOf } from './files.ts';
import { findInline } from './heredocs.ts';
import { cloudInitFleet } from './runs-on.ts';

export function writeCloudInit(resource: CloudInit): Document[] {
  const { values } = resource;
  const { inline, terraform = {} } = values;
  if (inline) {
    const heredocIn = (code: string) => findInline(values, code)?.heredoc;
    return [{ ...config(resource), path: inline.file ?? 'main.tf', heredocIn }];
  }
  const path = terraform.file || 'main.tf';
  const code: HclDocument[] = terraform.omit
    ? []
    : [{ format: 'hcl', path, syntax: 'current', body: body(plainTerraform(resource)) }];
  return [
    config(resource),
    ...networkConfig(resource),
    ...withRunsOn(cloudInitFleet(resource), runsOn, code),
  ];
}

function networkConfig({ values, target }: CloudInit): Document[] {
  const [{ network, template }, path] = [values, networkFileOf(values)];
  if (!network) return [];
  if (network.text !== undefined)
    return [{ format: 'text', path, language: 'yaml', text: network.text, field: ['network', 'text'] }];
  const tree = groupToYaml(networkForm, network, ['network'], { target, template: template?.enabled });
  const root = { ...tree, entries: [{ key: 'version', value: scalar(2) }, ...tree.entries] };
  return [{ format: 'yaml', path, root: network.isNested ? mapping({ network: root }, ['network']) : root }];
}

function config({ values, target }: CloudInit): YamlDocument | TextDocument {
  const path = configFileOf(values);
  if (values.text !== undefined)
    return { format: 'text', path, language: 'yaml', text: values.text, field: ['text'] };
  const tree = groupToYaml(configForm, values, [], { target, template: values.template?.enabled });
  const entries = tree.entries.map(({ key, value }) => {
    const write = rowWriters[key];
    if (!write || value.type !== 'list') return { key, value };
    return {
      key,
      value: { ...value, items: value.items.map((row) => (row.type === 'map' ? write(row) : row)) },
    };
  });
  return {
    format: 'yaml',
    path,
    header: `${cloudConfigHeader}\n${cloudInitMark}`,
    root: { ...tree, entries },
  };
}

/** The rows that cloud-init takes in another shape than the form's. */
const rowWriters: Partial<Record<string, (row: YamlMap) => YamlTree>> = {
  users(row) {
    const name = cellOf(row, 'name');
    const isDefault = row.entries.length === 1 && name?.type === 'scalar' && name.value === 'default';
    return isDefault ? { ...name, field: row.field } : row;
  },
  write_files: (row) => ({
    ...row,
    entries: row.entries.map(({ key, value }) => {
      const isMode = key === 'permissions' && value.type === 'verbatim' && /^\d+$/.test(value.source);
      // cloud-init warns of permissions that aren't text.
      return { key, value: isMode ? scalar(value.source, value.field) : value };
    }),
  }),
  runcmd: writeCommand,
  bootcmd: writeCommand,
  mounts(row) {
    const columns = Object.entries(mountColumns);
    const count = columns.findLastIndex(([key]) => cellOf(row, key)) + 1;
    const cells = columns
      .slice(0, count)
      .map(([key, field]) => cellOf(row, key) ?? scalar(field.default ?? ''));
    return sequence(cells, row.field);
  },
};

function writeCommand(row: YamlMap): YamlTree {
  return { ...(row.entries[0]?.value ?? scalar('')), field: row.field };
}

function cellOf(row: YamlMap, name: string): YamlTree | undefined {
  return row.entries.find(({ key }) => key === name)?.value;
}
