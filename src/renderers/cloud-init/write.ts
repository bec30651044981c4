import { body } from '../../formats/hcl/tree.ts';
import { scalar, sequence, type YamlMap, type YamlTree } from '../../formats/yaml/tree.ts';
import { configForm, mountColumns } from '../../schemas/cloud-init/config.ts';
import type { CloudInitValues } from '../../schemas/cloud-init/definition.ts';
import type { Resource } from '../../schemas/resource.ts';
import { cloudConfigHeader } from '../../schemas/templating/config-file.ts';
import { cloudInitMark } from '../../schemas/user-data.ts';
import type { Document } from '../renderer.ts';
import { configFileOf, plainTerraform } from '../templating/config-file.ts';
import { groupToYaml } from '../values-to-yaml.ts';

export function writeCloudInit(resource: Resource<CloudInitValues>): Document[] {
  const { file, omit } = resource.values.terraform ?? {};
  if (omit) return [config(resource)];
  const code = body(plainTerraform(resource));
  return [config(resource), { format: 'hcl', path: file || 'main.tf', syntax: 'current', body: code }];
}

function config({ values, target }: Resource<CloudInitValues>): Document {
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
