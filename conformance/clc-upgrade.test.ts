import { describe, expect, it } from 'vitest';
import { importFiles } from '../src/importers/ignition/testing/import.ts';
import { upgradeAndRender } from '../src/importers/ignition/upgrade/testing/upgrade.ts';
import { rehearse } from '../src/machine/rehearsal/rehearse.ts';
import { isClcTarget } from '../src/schemas/ignition/clc/targets.ts';
import { type IgnitionCase, validIgnitionCases } from './testing/ignition-cases.ts';

const cases = validIgnitionCases.filter(({ target }) => isClcTarget(target));

function expectCarriedOver(resource, output: string) {
  const { errors, machine, notes } = upgradeAndRender(resource);
  expect(errors).toEqual([]);
  const before = rehearse(JSON.parse(output), {});
  const report = notes.map(({ what, why }) => `${what} ${why}`).join('\n');

  for (const entry of before.entries) {
    const path = entry.path.replace('/etc/coreos/', '/etc/flatcar/');
    const after = machine.entries.find((candidate) => candidate.path === path);
    const isAlone = before.entries.filter((other) => other.path === entry.path).length === 1;
    // The rehearsal has spec 2's other filesystems under /tmp.
    const written = path.replace(/^\/tmp\/[^/]+(?=\/)/, '');
    if (!after || path.endsWith('/update.conf')) expect(after ? path : report).toContain(written);
    else if (isAlone)
      expect([after.type, after.text, after.source]).toEqual([entry.type, entry.text, entry.source]);
  }
  for (const { name, contents, dropins } of before.units) {
    const after = machine.units.find((candidate) => candidate.name === name);
    expect(after?.dropins.map((dropin) => dropin.name)).toEqual(
      expect.arrayContaining(dropins.map((dropin) => dropin.name)),
    );
    if (contents)
      expect(after.contents).toBe(
        before.units.findLast((unit) => unit.name === name && unit.contents).contents,
      );
  }
  for (const { name, sshKeys, groups } of before.users) {
    expect(machine.users.find((candidate) => candidate.name === name)).toMatchObject({
      sshKeys: expect.arrayContaining(sshKeys),
      groups: expect.arrayContaining(groups),
    });
  }
}

it('has configs to upgrade', () => {
  expect(cases.length).toBeGreaterThan(300);
});

describe.each(cases)(
  '$target, $name',
  ({ target, content, snippets = [], platform, expect: { output } }: IgnitionCase) => {
    it('upgrades with its snippets', () => {
      const values = {
        text: content,
        snippets: snippets.map((text) => ({ text })),
        platform: platform || undefined,
      };
      expectCarriedOver({ kind: 'ignition', name: 'machine', target, values }, output);
    });

    if (snippets.length > 0) return;
    it('upgrades as an imported file', () => {
      const [resource] = importFiles({ 'config.yaml': content });
      expectCarriedOver(
        { ...resource, values: { ...resource.values, platform: platform || undefined } },
        output,
      );
    });
  },
);
