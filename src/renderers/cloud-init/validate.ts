import { closestWord } from '../../formats/closest-word.ts';
import type { Diagnostic, Fix } from '../../formats/diagnostic.ts';
import {
  effectiveEntries,
  type MapEntry,
  type MapNode,
  nodeAt,
  placeOf,
  type YamlNode,
} from '../../formats/yaml/nodes.ts';
import { type PythonType, pythonTypeOf } from '../../formats/yaml/python.ts';
import { readYaml, type YamlReading } from '../../formats/yaml/read.ts';
import { quoteIfNeeded } from '../../formats/yaml/style.ts';
import { configShape, type Form, type Shape } from './shapes.ts';

export interface Verdict {
  diagnostics: Diagnostic[];
  /** Unset where cloud-init can't load the text. */
  loaded?: { root: YamlNode | undefined };
}

const typeNames: Record<PythonType, string> = {
  text: 'text',
  boolean: 'true or false',
  integer: 'a whole number',
  float: 'a number',
  date: 'a date',
  null: 'nothing',
  list: 'a list',
  map: 'a map',
};

/** What cloud-init says of a config. Fixes edit `file`, and have the offsets of this text. */
export function validate(file: string, text: string, isTypedPart = false): Verdict {
  const { documents, diagnostics, position } = readYaml(text, { allDocuments: true });
  const [root, second] = documents;
  const header = isTypedPart || /^[ \t\r\n]*#cloud-config/i.test(text) ? [] : [missingHeader(text)];
  if (diagnostics.length > 0) return { diagnostics: [...header, ...diagnostics] };
  if (second) {
    const message = 'cloud-init loads nothing from a file that has a second YAML document. Join the two.';
    return {
      diagnostics: [{ severity: 'error', code: 'several-documents', message, ...position(second.from) }],
    };
  }
  const judge = new Judge(file, text, position);
  if (root && pythonTypeOf(root) !== 'null') judge.value(root, configShape, '');
  return { diagnostics: [...header, ...judge.diagnostics], loaded: { root } };
}

function missingHeader(text: string): Diagnostic {
  const cause = text.startsWith('\uFEFF') ? 'A byte order mark comes before' : "The file doesn't start with";
  const message = `${cause} #cloud-config, so cloud-init ignores all of it.`;
  return { severity: 'error', code: 'missing-header', effect: 'no-effect', message, line: 1, column: 1 };
}

/** What breaks the schema is a warning, as it is at boot: cloud-init logs it, and runs the modules all the same. */
export class Judge {
  readonly diagnostics: Diagnostic[] = [];

  constructor(
    private readonly file: string,
    private readonly text: string,
    private readonly position: YamlReading['position'],
  ) {}

  /** `name` is the dotted path to the node, without indices. */
  value(node: YamlNode, shape: Shape, name: string, isItem = false): void {
    if (shape.length === 0) return;
    const type = pythonTypeOf(node);
    const form = shape.find((one) => one.type === type);
    if (!form) this.wrongType(node, shape, name, isItem);
    else if (node.type === 'map') this.map(node, form, name);
    else if (node.type === 'list') {
      if (node.items.length === 0 && !form.mayBeEmpty)
        this.warn(node, 'empty-list', `${name} needs at least one item. Add one, or remove it.`);
      for (const item of node.items) this.value(item, form.each ?? [], name, true);
    } else if (form.words && !form.words.includes(node.text)) {
      this.warn(node, 'invalid-value', `${name} can't be "${node.text}". Use ${form.words.join(', ')}.`);
    }
  }

  private map(node: MapNode, { keys, each, required = [], renamed, isOpen }: Form, name: string): void {
    for (const entry of effectiveEntries(node)) {
      const { key, keyNode, value } = entry;
      const shape = keys ? (keys.get(key) ?? each) : (each ?? []);
      const successor = renamed?.get(key);
      if (successor) {
        // Passwords are written in another way under `users`.
        const fix = key === 'list' ? undefined : this.rename(node, entry, successor);
        this.warn(keyNode, 'deprecated-key', `${key} is deprecated. Use ${successor}.`, { fix });
      }
      if (shape) this.value(value, shape, name ? `${name}.${key}` : key);
      else
        this.unknownKey(
          node,
          entry,
          [...(keys?.keys() ?? [])].filter((known) => !renamed?.has(known)),
          name,
          isOpen,
        );
    }
    const missing = required.find((key) => !nodeAt(node, key));
    if (missing)
      this.warn(node, 'missing-key', `This entry of ${name} has no ${missing}.`, { effect: 'no-effect' });
    this.repeatedKeys(node);
  }

  private unknownKey(map: MapNode, entry: MapEntry, known: string[], name: string, isOpen = false): void {
    const key = entry.key.toLowerCase();
    // `gid` is no slip for `uid`.
    const near = key.length > 3 ? known : known.filter((word) => word.length !== key.length);
    const meant = isOpen ? closestWord(key, near, 2) : closestWord(key.replaceAll('-', '_'), near);
    if (isOpen && !meant) return;
    const hint =
      key === 'network' && !name
        ? ' User data has no say in the network: move this to a network config beside it.'
        : meant && ` Did you mean ${meant}?`;
    const message = `cloud-init doesn't know "${entry.key}"${name && ` under ${name}`}.${hint ?? ''}`;
    const fix = meant ? this.rename(map, entry, meant) : undefined;
    this.warn(entry.keyNode, 'unknown-key', message, { effect: 'no-effect', fix });
  }

  private repeatedKeys({ entries }: MapNode): void {
    const last = new Map(entries.map((entry) => [entry.key, entry]));
    for (const entry of entries.filter((one) => !one.merge && last.get(one.key) !== one)) {
      const message = `${entry.key} is set again below, and only the last one counts. Join the two.`;
      this.warn(entry.keyNode, 'repeated-key', message, { severity: 'advice', effect: 'no-effect' });
    }
  }

  private wrongType(node: YamlNode, shape: Shape, name: string, isItem: boolean): void {
    const type = pythonTypeOf(node);
    const wanted = [...new Set(shape.map((form) => typeNames[form.type]))].join(' or ');
    if (isItem && type === 'map' && /^(run|boot)cmd$/.test(name)) {
      const message = `YAML reads this command as a map, because of its ": ". cloud-init then runs nothing in ${name}. Put it in quotes.`;
      this.warn(node, 'command-as-map', message, {
        severity: 'error',
        effect: 'no-effect',
        fix: this.quote(node),
      });
      return;
    }
    const subject = isItem ? `An item of ${name}` : name || 'The config';
    const isText = node.type === 'scalar' && type !== 'null' && shape.some((form) => form.type === 'text');
    // In quotes, 420 would be other permissions.
    const keepsMeaning = isText && (name !== 'write_files.permissions' || node.text.startsWith('0'));
    const message = `${subject} must be ${wanted}, but YAML reads this as ${typeNames[type]}.`;
    this.warn(node, 'wrong-type', message, { fix: keepsMeaning ? this.quote(node) : undefined });
  }

  private rename(map: MapNode, { keyNode }: MapEntry, key: string): Fix | undefined {
    return nodeAt(map, key) ? undefined : this.replace(keyNode, `Change it to ${key}`, key);
  }

  private quote(node: YamlNode): Fix | undefined {
    const written = this.text.slice(node.from, node.to);
    if (/[\r\n]/.test(written)) return undefined;
    return this.replace(node, 'Put it in quotes', quoteIfNeeded(written, { style: 'single' }));
  }

  replace({ from, to, alias }: YamlNode, title: string, insert: string): Fix | undefined {
    return alias ? undefined : { title, textEdits: [{ file: this.file, from, to, insert }] };
  }

  warn(node: YamlNode, code: string, message: string, more: Partial<Diagnostic> = {}): void {
    this.diagnostics.push({
      severity: 'warning',
      code,
      message,
      ...this.position(placeOf(node).from),
      ...more,
    });
  }
}
