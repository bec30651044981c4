import { describe, expect, it } from 'vitest';
import { publicKey } from '../../../importers/cloud-config/testing/resources.ts';
import { importFiles } from '../../../importers/ignition/testing/import.ts';
import { renderResource, renderSources } from '../../../project/render.ts';
import { applyFix } from '../../../project/testing/edit.ts';
import type { Resource } from '../../../schemas/resource.ts';

export const login = `passwd:\n  users:\n    - name: core\n      ssh_authorized_keys:\n        - ${publicKey}\n`;
export const flatcar = (body: string) => `variant: flatcar\nversion: 1.1.0\n${body}`;
export const fcos = (body: string, version = '1.5.0') => `variant: fcos\nversion: ${version}\n${body}`;

/** A list of one item, from that item's lines. */
export const listed = (section: string, list: string, ...lines: string[]) =>
  `${section}:\n  ${list}:\n    - ${lines.join('\n      ')}\n`;
export const file = (path: string, ...lines: string[]) =>
  listed('storage', 'files', `path: ${path}`, ...lines);
export const unit = (name: string, ...lines: string[]) =>
  listed('systemd', 'units', `name: ${name}`, ...lines);
export const inline = (text: string) => ['contents:', `  inline: ${text}`];

export function resourceOf(values: Resource['values'], target = 'ct-0.14'): Resource {
  return { kind: 'ignition', name: 'test', target, values };
}

export function problemsOf(resource: Resource, code: string) {
  const { diagnostics } = renderResource(resource);
  expect(diagnostics.filter((found) => found.code === 'internal-error')).toEqual([]);
  return diagnostics.filter((found) => found.code === code);
}

export const imported = (text: string) => importFiles({ 'config.yaml': text })[0];

/** Each way to hold one config, with the way to get its text back. */
function holdings(text: string, target?: string) {
  const read = imported(text);
  const on = target ?? (read.target === 'butane' ? 'ct-0.14' : read.target);
  const header = text.startsWith('variant') ? `${text.split('\n', 2).join('\n')}\n` : '{}\n';
  const first = (resource: Resource) => renderSources(resource)[0].text;
  const directive = '# %{ if true }a template%{ endif }\n';
  const crlf = text.replaceAll('\n', '\r\n');
  const { localFiles, files_dir } = read.values;
  const held = (values) => resourceOf({ localFiles, files_dir, ...values }, on);
  return [
    { as: 'an import', resource: { ...read, target: target ?? read.target }, textOf: first },
    { as: 'text', resource: held({ text }), textOf: first },
    {
      as: 'text with CRLF',
      resource: held({ text: crlf }),
      textOf: (resource) => first(resource).replace(/\r?\n/g, (end) => (end === '\n' ? '<LF>' : '\n')),
    },
    {
      as: 'a template',
      resource: held({ text: directive + text, template: { enabled: true } }),
      textOf: (resource) => first(resource).slice(directive.length),
    },
    { as: 'text in Terraform', resource: held({ text, inline: true }), textOf: ({ values }) => values.text },
    {
      as: 'a snippet',
      resource: held({ text: header, snippets: [{ text }] }),
      textOf: ({ values }) => values.snippets[0].text,
    },
    { as: 'a form', resource: resourceOf(read.values, target ?? read.target) },
  ];
}

interface Mistake {
  text: string;
  target?: string;
  /** What the finding's line holds. */
  at: string;
  says?: string;
  /** What the fix replaces, and with what. */
  fix?: [string, string];
}

/** Tries a rule on each way to hold a config. A fix must give exactly the expected config. */
export function describeRule(code: string, mistakes: Mistake[], nearMisses: string[]) {
  describe(code, () => {
    describe.each(mistakes)('finds $text', ({ text, target, at, says = '', fix }) => {
      it.each(holdings(text, target))('as $as', ({ as, resource, textOf }) => {
        const [found, ...others] = problemsOf(resource, code);
        expect(found?.message).toContain(says);
        expect(others).toEqual([]);
        const lines = renderSources(resource)
          .find(({ path }) => path === found.file)
          .text.split('\n');
        expect(lines[found.line - 1]).toContain(at);
        expect(Boolean(found.fix?.edits ?? found.fix?.textEdits)).toBe(Boolean(fix));
        if (!fix) return;
        const fixed = applyFix(resource, found.fix);
        expect(problemsOf(fixed, code)).toEqual([]);
        const expected = text.replace(fix[0], fix[1]);
        // A form and its patcher put a new key in the form's order, so only the text as such is compared whole.
        if (as === 'a form' || as === 'an import') expect(fixed.values).toEqual(imported(expected).values);
        if (as === 'an import') expect(textOf(fixed).split('\n').sort()).toEqual(expected.split('\n').sort());
        else if (textOf) expect(textOf(fixed)).toBe(expected);
      });
    });

    it.each(nearMisses)('lets %j pass', (text) => {
      const read = imported(text);
      expect(renderResource(read).machines).toHaveLength(1);
      expect(problemsOf(read, code)).toEqual([]);
    });
  });
}
