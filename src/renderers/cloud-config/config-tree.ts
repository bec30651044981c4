import { isExpression } from '../../formats/expression.ts';
import { octal } from '../../formats/mode.ts';
import type { Path } from '../../formats/path.ts';
import { mapping, scalar, sequence, type YamlMap, type YamlTree } from '../../formats/yaml/tree.ts';
import { type SectionKey, sectionKeys, sectionSettings } from '../../schemas/cloud-config/document.ts';
import {
  type CloudFile,
  type CloudUnit,
  type ListKey,
  lists,
  writtenFile,
} from '../../schemas/cloud-config/lists.ts';
import { type CloudConfigValues, rowsOf } from '../../schemas/cloud-config/resource.ts';
import { type Setting, settingText } from '../../schemas/cloud-config/settings.ts';
import type { ListField, Scope } from '../../schemas/field.ts';
import { valueToYaml } from '../values-to-yaml.ts';
import { activeSettings, type Service, services, serviceUnit } from './services.ts';

const unitField = (lists.units as ListField).item;

/** The cloud-config that the form stands for. */
export function configTree(values: CloudConfigValues, scope: Scope): YamlMap {
  const sections = Object.fromEntries(sectionKeys.map((key) => [key, sectionTree(values, key, scope)]));
  const coreos = mapping({ ...sections, units: unitsTree(values, services, scope) });
  const host = (key: 'hostname' | 'manage_etc_hosts'): YamlTree | undefined =>
    values[key] === undefined ? undefined : settingTree(values[key], [key], scope);
  return mapping({
    hostname: host('hostname'),
    manage_etc_hosts: host('manage_etc_hosts'),
    ssh_authorized_keys: listTree(values, 'ssh_authorized_keys', scope),
    users: listTree(values, 'users', scope),
    write_files: listTree(values, 'write_files', scope),
    coreos: coreos.entries.length > 0 ? coreos : undefined,
  });
}

export function listTree(values: CloudConfigValues, key: ListKey, scope: Scope): YamlTree | undefined {
  const rows = values[key];
  if (rows === undefined || (Array.isArray(rows) && rows.length === 0)) return undefined;
  if (key !== 'write_files' || isExpression(rows)) return valueToYaml(lists[key], rows, [key], scope);
  const files = rowsOf(values.write_files).map((file, index) =>
    valueToYaml(writtenFile, { ...file, permissions: writtenPermissions(file) }, [key, index], scope),
  );
  return sequence(files, [key]);
}

/** The switches' units, then the user's. Where the user has a row for such a unit, the switch adds to it. */
export function unitsTree(
  values: CloudConfigValues,
  switched: Service[],
  scope: Scope,
): YamlTree | undefined {
  if (isExpression(values.units)) return listTree(values, 'units', scope);
  const rows = [...rowsOf(values.units)];
  const leading: YamlTree[] = [];
  for (const service of switched) {
    const unit = serviceUnit(values, service);
    if (!unit) continue;
    const index = rows.findIndex(({ name }) => name === unit.name);
    const row = rows[index];
    if (row) rows[index] = joined(row, unit);
    else leading.push(serviceTree(unit, service, scope));
  }
  const own = rows.map((row, index) => valueToYaml(unitField, row, ['units', index], scope));
  return leading.length + own.length > 0 ? sequence([...leading, ...own], ['units']) : undefined;
}

function joined(row: CloudUnit, unit: CloudUnit): CloudUnit {
  // Starting a masked unit fails, and with it every command after it.
  if (unit.mask) return { ...row, mask: true, command: undefined, enable: undefined };
  const dropIns = [...rowsOf(row['drop-ins']), ...(unit['drop-ins'] ?? [])];
  return { ...unit, ...row, ...(unit['drop-ins'] && { 'drop-ins': dropIns }) };
}

function serviceTree(
  { name = '', command, mask, 'drop-ins': dropIns }: CloudUnit,
  service: Service,
  { template }: Scope,
): YamlTree {
  const dropInTrees = dropIns?.map(({ name = '', content = '' }) =>
    mapping({ name: scalar(name), content: { ...scalar(content), template } }),
  );
  return mapping(
    {
      name: scalar(name),
      command: command && scalar(command),
      mask: mask ? scalar(true) : undefined,
      'drop-ins': dropInTrees && sequence(dropInTrees, [service, 'config']),
    },
    [service, 'enabled'],
  );
}

function sectionTree(values: CloudConfigValues, section: SectionKey, scope: Scope): YamlTree | undefined {
  const settings = new Map(activeSettings(values, section).map((setting) => [setting.key, setting]));
  const entries = Object.keys(sectionSettings[section]).flatMap((key) => {
    const setting = settings.get(key);
    return setting ? [{ key, value: settingTree(setting.value, setting.field, scope) }] : [];
  });
  return entries.length > 0 ? { type: 'map', entries, field: [section] } : undefined;
}

function settingTree(value: Setting, field: Path, { template }: Scope): YamlTree {
  if (typeof value !== 'object') return { ...scalar(value, field), template };
  return { type: 'verbatim', source: settingText(value), field };
}

/** Text, because a tool that rewrites the YAML would turn a bare 0744 into 484. */
function writtenPermissions({ permissions }: CloudFile): unknown {
  return typeof permissions === 'number' ? octal(permissions) : permissions;
}
