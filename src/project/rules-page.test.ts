import { expect, test } from 'vitest';
import { etcdRules } from '../checks/etcd/rules.ts';
import { languageRules } from '../checks/languages/rules.ts';
import { machineRules } from '../checks/machine/rules.ts';
import type { RuleInfo } from '../checks/rule.ts';
import { crossChecks } from './cross-checks.ts';
import { catalog, kindIds } from './kinds/catalog.ts';
import { kinds } from './kinds/registry.ts';

const introduction = `# Rules

Kindling's rules find the mistakes that the real tools accept: the machine loops at boot, or the agent never
connects. They run as you type, and in \`kindling check\`.

| Severity | Means | \`kindling check\` fails |
|---|---|---|
| error | The real tool refuses it. | Always |
| warning | The real tool warns, so its strict mode refuses it. | With \`--strict\` |
| advice | The real tool accepts it, yet it is likely to go wrong later. | With \`--strict\` |

The rules below give advice, which never changes a file. Where the real tool reports the same mistake, as Butane does
for a decimal mode, you get its error or warning once, with the rule's fix. Rendering itself gives some more advice,
such as \`needs-sample\` for a template value that only Terraform knows. That one fails \`--strict\` only where the config
can't be checked without a sample.

Advice about a machine states its [effect](first-boot.md#effects), and \`kindling check --fail-on EFFECT\` fails on that
effect or a worse one. The tables give each rule's usual effect; a finding may have a milder one.

A fix is offered at the field, in the problems list and as a quick fix in the editor, and can be undone.
\`kindling check --fix\` applies those that need no decision. No fix overwrites a value that a template fills in.

**Dismiss** silences one rule at one field, and \`kindling.json\` remembers it under \`dismissed\`. A config that is
edited as text is a single field. Errors and warnings can't be dismissed.

A config isn't blamed for what another may supply: a snippet of the same resource, a config that it merges at boot, or
the parent of an imported file with \`snippet\`, \`fragment\` or \`partial\` in its name. A file that is imported on its own
and has no users isn't asked for a login.

This page is generated from the rules. After changing one, run
\`npx vitest run --project unit src/project/rules-page.test.ts --update\`.
`;

const shared: RuleInfo[] = [...machineRules, ...etcdRules];
const sections: [string, readonly RuleInfo[]][] = [
  [
    'Machines (Ignition, cloud-init and cloud-config)',
    machineRules.filter((rule) => !languageRules.includes(rule)),
  ],
  ['Inside files and units (Ignition, cloud-init and cloud-config)', languageRules],
  ['etcd and its clients (Ignition and cloud-config)', etcdRules],
  ...kindIds.map((id): [string, RuleInfo[]] => [
    catalog[id].label,
    kinds[id].adviser?.rules.filter((rule) => !shared.includes(rule)) ?? [],
  ]),
  ['Between resources', crossChecks],
];

/** Outside code spans, Markdown would take `<` for a tag. */
const cell = (text: string) =>
  text.replace(/`[^`]*`|</g, (found) => (found === '<' ? '&lt;' : found)).replaceAll('|', '\\|');

test('docs/rules.md lists every rule', async () => {
  const tables = sections
    .filter(([, rules]) => rules.length > 0)
    .map(([title, rules]) => {
      const hasEffects = rules.some(({ effect }) => effect);
      const row = (code, summary, effect, fixes) =>
        `| ${[code, summary, ...(hasEffects ? [effect] : []), fixes].join(' | ')} |\n`;
      const rows = rules.map(({ code, summary, effect, fixes = '' }) =>
        row(`\`${code}\``, cell(summary), effect ? `\`${effect}\`` : '', cell(fixes)),
      );
      const head = row('Code', 'Mistake', 'Effect', 'Fix');
      return `## ${title}\n\n${head}${head.replace(/ \w+ /g, '---')}${rows.join('')}`;
    });
  await expect([introduction, ...tables].join('\n')).toMatchFileSnapshot('../../docs/rules.md');
});

test('no two rules share a code', () => {
  const codes = sections.flatMap(([, rules]) => rules.map(({ code }) => code));
  expect(codes.filter((code, at) => codes.indexOf(code) !== at)).toEqual([]);
});
