import { describe, expect, onTestFinished, test } from 'vitest';
import { toText } from '../src/formats/bytes.ts';
import { images } from '../src/machine/images/images.ts';
import { rehearse } from '../src/machine/rehearsal/rehearse.ts';
import { catalogOf } from '../src/machine/units/catalog.ts';
import { dependencyLinks } from '../src/machine/units/startup.ts';
import { ScratchRoot } from './support/first-boot.ts';
import { randomConfigs } from './support/random-configs.ts';

const count = Number(process.env.KINDLING_BOOTS ?? 60);
const stages = { fetch: 'fetch-offline', mounts: 'mount', users: 'files', files: 'files', units: 'files' };

/** The whole tree as the rehearsal has it. What it leaves open is the image's, or up to useradd. */
function expectedTree({ written, removed }, before, after, scratch: ScratchRoot) {
  const tree = new Map(
    [...before].filter(([path]) => !removed.some((gone) => `${path}/`.startsWith(`${gone}/`))),
  );
  for (const [path, { type, by, mode, user, group, bytes, target }] of written) {
    const open = (by === 'image' && before.get(path)) || after.get(path) || {};
    const owner = {
      user: user === undefined ? open.user : scratch.idOf('passwd', user),
      group: group === undefined ? open.group : scratch.idOf('group', group),
    };
    const text = bytes ? toText(bytes) : after.get(path)?.text;
    tree.set(
      path,
      type === 'link' ? { type, target, ...owner } : { type, mode: mode ?? open.mode, text, ...owner },
    );
  }
  return tree;
}

describe.each([
  ['flatcar', 1],
  ['fcos', 2],
] as const)('on a root that is laid out as %s', (os, seed) => {
  const cases = randomConfigs(seed, count).map((config) => ({ config, rehearsal: rehearse(config, { os }) }));
  const stopOf = ({ faults }) => faults.find(({ effect }) => effect === 'boot-stops');

  test('the configs both boot and stop, for many reasons', () => {
    const stops = cases.flatMap(({ rehearsal }) => stopOf(rehearsal)?.code ?? []);
    expect(stops.length).toBeGreaterThan(count / 5);
    expect(stops.length).toBeLessThan(count * 0.75);
    expect(new Set(stops).size).toBeGreaterThan(6);
  });

  test.each(cases)(
    'Ignition and systemctl agree with the rehearsal of config %#',
    ({ config, rehearsal }) => {
      const scratch = new ScratchRoot(images[os]);
      onTestFinished(() => scratch.remove());
      const before = scratch.snapshot();
      const [failure, stop] = [scratch.boot(config), stopOf(rehearsal)];
      const story = `${failure?.said}\n${stop?.message}\n${JSON.stringify(config)}`;
      expect(failure?.stage, story).toBe(stages[stop?.step]);
      if (failure) return;

      const after = scratch.snapshot();
      expect(after, story).toEqual(expectedTree(rehearsal, before, after, scratch));
      for (const { path, realPath = path, change, text } of rehearsal.entries) {
        if (change === 'appended') expect(after.get(realPath).text.endsWith(text), story).toBe(true);
      }
      const links = dependencyLinks(catalogOf({ ...rehearsal, userDataFile: '', userDataBytes: 0 }));
      const expected = new Set(links.map(({ wanter, name }) => `${wanter} ${name}`));
      expect([...new Set(scratch.applyPresets())], story).toEqual([...expected].sort());
    },
  );
});
