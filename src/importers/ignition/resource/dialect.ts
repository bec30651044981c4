import { effectiveEntries, type MapNode, textAt } from '../../../formats/yaml/nodes.ts';
import { readWhileRendering } from '../../../formats/yaml/remembered.ts';
import { isNull } from '../../../formats/yaml/scalars.ts';
import { childOf } from '../../../schemas/field.ts';
import { clcConfig } from '../../../schemas/ignition/clc/config.ts';

export type Dialect = 'butane' | 'clc';

const clc = clcConfig;
const sections = Object.keys(clc.children).filter((key) => key !== 'version');
const anyKey = new RegExp(`\\b(variant|${sections.join('|')})\\b`);
const sectionLine = new RegExp(`^\\uFEFF?(${sections.join('|')}):`, 'm');

/** The language of a config, or of a template for one. Unset where the text gives no sign of either. */
export function dialectOf(text: string): Dialect | undefined {
  if (!anyKey.test(text) || /^\uFEFF?#cloud-config/.test(text)) return undefined;
  const { root } = readWhileRendering(text, { template: true });
  if (root) return root.type === 'map' ? dialectOfMap(root) : undefined;
  if (/^\uFEFF?variant:/m.test(text)) return 'butane';
  return sectionLine.test(text) && !/^(apiVersion|coreos):/m.test(text) ? 'clc' : undefined;
}

function dialectOfMap(root: MapNode): Dialect | undefined {
  const entries = effectiveEntries(root);
  const has = (name: string): boolean => entries.some(({ key }) => key === name);
  if (has('apiVersion') || has('coreos')) return undefined;
  if (has('variant')) return 'butane';
  // Only Butane has a version like this, so the variant was forgotten.
  const hasSpecVersion = /^1\.\d\.0$/.test(textAt(root, 'version') ?? '');
  if (hasSpecVersion && ['storage', 'systemd', 'passwd'].some(has)) return 'butane';
  // Names such as `storage` and `etcd` are common in other YAML, so what is inside them has to fit too.
  const fitting = entries.filter(({ key, value }) => {
    const field = childOf(clc, key);
    if (field?.control !== 'group') return false;
    // A section may be left empty, or to a template, but is never a word such as `10Gi`.
    if (value.type === 'scalar') return isNull(value) || /[$%]\{|\{\{/.test(value.text);
    if (value.type !== 'map') return true;
    const known = value.entries.filter((inner) => childOf(field, inner.key));
    // Helm charts switch their parts on and off, which no section of a Container Linux Config does.
    const isSwitched = value.entries.some((inner) => inner.key === 'enabled');
    return value.entries.length === 0 || (known.length > 0 && !isSwitched);
  });
  const foreign = entries.filter(
    ({ key, value }) => !childOf(clc, key) && !value.anchor && !/^[$%]\{/.test(key),
  );
  return fitting.length > 0 && fitting.length >= foreign.length ? 'clc' : undefined;
}
