import { closestWord } from '../../../formats/closest-word.ts';
import type { Severity } from '../../../formats/diagnostic.ts';
import { folderOf } from '../../../formats/file-path.ts';
import { getIn } from '../../../formats/path.ts';
import { cleanPath } from '../../../formats/unix-path.ts';
import {
  effectiveEntries,
  type MapEntry,
  placeOf,
  type ScalarNode,
  type YamlNode,
} from '../../../formats/yaml/nodes.ts';
import { isNull, resolveScalar } from '../../../formats/yaml/scalars.ts';
import {
  cloudConfigDocument,
  knownKey,
  type LoadedConfig,
  plainKey,
} from '../../../schemas/cloud-config/document.ts';
import type { WrittenFile } from '../../../schemas/cloud-config/lists.ts';
import { module2016 } from '../../../schemas/cloud-config/targets.ts';
import { type Field, type GroupField, type ListField, optionsIn } from '../../../schemas/field.ts';
import { cloudInitKeys } from '../../../schemas/user-data.ts';
import { decodeContents } from './contents.ts';
import { deprecations, shippedIn2016 } from './keys.ts';

export interface Verdict {
  severity: Severity;
  code: string;
  message: string;
  offset: number;
}

/** A place in the document, beside what coreos-cloudinit loaded from there. */
interface Visit {
  field: Field;
  node: YamlNode;
  /** The dotted path, without list indices. */
  name: string;
  /** Unset where a skipped list item has put the loaded rows out of step with the document's. */
  loaded: unknown;
  offset: number;
}

/** What the validator reports about a document that parses. */
export function judge(root: YamlNode | undefined, config: LoadedConfig, target: string): Verdict[] {
  const verdicts: Verdict[] = [];
  const report = (severity: Severity, code: string, offset: number, message: string): void => {
    verdicts.push({ severity, code, message, offset });
  };

  function visit(place: Visit): void {
    const { field, node, name, loaded, offset } = place;
    const wanted = mismatch(field, node);
    if (wanted) {
      const found = isNull(node) ? 'is empty' : 'has the wrong type';
      report('warning', 'wrong-type', offset, `${name} ${found}, so it is ignored. It takes ${wanted}.`);
      // Rows written as `name: {…}` rather than `- {…}` are ignored, but are still checked.
      const rows = field.control === 'list' && node.type === 'map' ? effectiveEntries(node, 'v1') : [];
      for (const { value } of rows.filter(({ value }) => value.type === 'map')) {
        visit({ field: (field as ListField).item, node: value, name, loaded: undefined, offset: value.from });
      }
    } else if (node.type === 'scalar') visitValue(place, node);
    else if (node.type === 'list' && field.control === 'list') {
      node.items.forEach((item, index) => {
        visit({
          field: field.item,
          node: item,
          name,
          loaded: getIn(loaded, [index]),
          offset: placeOf(item).from,
        });
      });
    } else if (node.type === 'map' && field.control === 'group') {
      const entries = effectiveEntries(node, 'v1');
      for (const entry of entries) visitEntry(place, field, entry);
      if (name === 'write_files') visitFile(entries, loaded);
    }
  }

  function visitEntry(parent: Visit, group: GroupField, { key: written, keyNode, value }: MapEntry): void {
    const offset = placeOf(keyNode).from;
    const key = knownKey(group, written);
    const field = key && group.children[key];
    if (!field) {
      const isMisplaced = parent.name === 'coreos' && knownKey(cloudConfigDocument, written);
      const advice = isMisplaced ? ' It belongs at the top level.' : hint(parent.name, group, written);
      const message = `coreos-cloudinit ignores "${written}"${parent.name && ` under ${parent.name}`}.${advice}`;
      report('warning', isMisplaced ? 'misplaced-key' : 'unknown-key', offset, message);
      return;
    }
    const name = parent.name ? `${parent.name}.${key}` : key;
    const why = target === module2016 && shippedIn2016.includes(name) ? undefined : deprecations.get(name);
    if (why) report('warning', 'deprecated-key', offset, `${written} is deprecated. ${why}`);
    const loaded = parent.loaded === undefined ? undefined : (getIn(parent.loaded, [key]) ?? '');
    visit({ field, node: value, name, loaded, offset });
  }

  function visitValue({ field, name, loaded, offset }: Visit, node: ScalarNode): void {
    const text = typeof loaded === 'string' ? loaded : untypedText(node);
    // coreos-cloudinit objects to this one only when it comes to write the file.
    if (text === '' || name === 'manage_etc_hosts') return;
    const remedy = howToFix(field, text, target);
    if (remedy) report('error', 'invalid-value', offset, `"${text}" isn't valid for ${name}. ${remedy}`);
  }

  function visitFile(entries: MapEntry[], loaded: unknown): void {
    const part = (key: string): { text?: string; offset: number } | undefined => {
      const entry = entries.find((entry) => entry.key === key);
      if (!entry || isNull(entry.value)) return undefined;
      const offset = placeOf(entry.keyNode).from;
      if (entry.value.type !== 'scalar') return { offset };
      return { offset, text: loaded === undefined ? entry.value.text : String(getIn(loaded, [key]) ?? '') };
    };
    const [path, encoding, content] = [part('path'), part('encoding'), part('content')];
    if (path?.text && isUnderUsr(path.text)) {
      const message = `${path.text} can't be written, because /usr is read-only. Use /opt or /etc.`;
      report('error', 'read-only-path', path.offset, message);
    }
    if (!encoding || encoding.text === '') return;
    const file = { content: content?.text, encoding: encoding.text } as WrittenFile;
    if (file.content === undefined || file.encoding === undefined || !decodeContents(file)) {
      const message = `The contents aren't ${encoding.text ?? 'in this encoding'}. Encode them, or remove the encoding.`;
      report('error', 'undecodable-content', (content ?? encoding).offset, message);
    }
  }

  // Anything but a map loads as an empty config, without a word.
  if (root?.type === 'map')
    visit({ field: cloudConfigDocument, node: root, name: '', loaded: config, offset: 0 });
  return verdicts;
}

/** What a field takes, where the node isn't that. */
function mismatch(field: Field, node: YamlNode): string | undefined {
  const type = node.type === 'scalar' ? resolveScalar(node, 'v1') : node;
  if (field.control === 'group') return type.type === 'map' ? undefined : 'keys with values';
  if (field.control === 'list') return type.type === 'list' ? undefined : 'a list';
  if (field.control === 'toggle') return type.type === 'bool' ? undefined : 'true or false, without quotes';
  if (field.control !== 'number') return node.type === 'scalar' && type.type !== 'null' ? undefined : 'text';
  if (type.type === 'int' && type.value === BigInt.asIntN(64, type.value)) return undefined;
  if (!field.check?.safeParse(0.5).success) return 'a whole number, without quotes';
  return type.type === 'float' || type.type === 'int' ? undefined : 'a number, without quotes';
}

function howToFix(field: Field, text: string, target: string): string | undefined {
  if (field.control === 'text') return field.check?.safeParse(text).error?.issues[0]?.message;
  if (field.control !== 'select') return undefined;
  const options = optionsIn(field, { target });
  return options.includes(text) ? undefined : `Choose ${options.join(', ')}.`;
}

/** A scalar as it reads where no field says that it is text: `0744` is then 484. */
function untypedText(node: ScalarNode): string {
  const resolved = resolveScalar(node, 'v1');
  return 'value' in resolved && resolved.value ? String(resolved.value) : '';
}

/** The validator looks only at how the folder's name starts, so `/usrdata/a` counts and `/usr` doesn't. */
function isUnderUsr(path: string): boolean {
  return cleanPath(folderOf(path)).startsWith('/usr');
}

function hint(parent: string, { children }: GroupField, written: string): string {
  if (parent === '' && cloudInitKeys.has(plainKey(written))) return " It is a key of Ubuntu's cloud-init.";
  const similar = closestWord(written, Object.keys(children));
  return similar ? ` Did you mean "${similar}"?` : '';
}
