import { effectiveEntries, type ScalarNode, type YamlNode } from '../../yaml/nodes.ts';
import { readYaml } from '../../yaml/read.ts';
import type { Budget } from '../budget.ts';
import { unsupported } from '../faults.ts';
import type { TemplateValue } from '../types.ts';

const words: [RegExp, boolean | null][] = [
  [/^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/, true],
  [/^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/, false],
  [/^(|~|null|Null|NULL)$/, null],
];
const decimal = /^-?(0|[1-9]\d{0,8})(\.\d{1,6})?$/;
/** Other bases, exponents, infinities and dates, whose reading has changed between Terraform's releases. */
const rareScalar = /^[-+]?([\d_]*\.?[\d_]*([eE][-+]?\d+)?|0[xob][\w]+|\.(inf|nan))$|^\d{4}-\d\d?-\d\d?\b/i;

/** Plain YAML, as settings files have it. Tags and the rarer scalars are left to Terraform. */
export function yamlDecode(text: string, budget: Budget): TemplateValue {
  budget.spend(text.length / 4);
  const { root, diagnostics } = readYaml(text, { library: 'v2' });
  if (!root || diagnostics.length > 0 || /.[\r\n]+---(\s|$)/.test(text.replace(/^#.*/gm, ''))) {
    unsupported('this YAML');
  }
  const decode = (node: YamlNode): TemplateValue => {
    budget.spend();
    if (node.tag) unsupported('a YAML tag');
    if (node.type === 'scalar') return scalar(node);
    if (node.type === 'list') return node.items.map(decode);
    const entries = effectiveEntries(node, 'v2').map(({ keyNode, value }) => {
      const key = decode(keyNode);
      return [typeof key === 'object' ? unsupported('this YAML key') : String(key), decode(value)];
    });
    return Object.fromEntries(entries);
  };
  return decode(root);
}

function scalar({ text, style }: ScalarNode): TemplateValue {
  if (style !== 'plain') return text.normalize();
  const word = words.find(([pattern]) => pattern.test(text));
  if (word) return word[1];
  if (decimal.test(text)) return Number(text);
  return rareScalar.test(text) ? unsupported(`the YAML value ${text}`) : text.normalize();
}
