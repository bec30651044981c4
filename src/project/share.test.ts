import { gzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { presets } from './presets/presets.ts';
import { newProject } from './resources.ts';
import { readShareFragment, shareFragment } from './share.ts';

test.each(presets)('$id goes through a link whole', ({ title, resources }) => {
  const project = newProject(title, resources);
  const fragment = shareFragment(project);
  expect(fragment).toMatch(/^#share=[\w-]+$/);
  expect(readShareFragment(fragment).project).toEqual(project);
});

test('a link that is cut short, or that unpacks without end, is refused', () => {
  expect(
    readShareFragment(shareFragment(newProject('p', presets[0].resources)).slice(0, -30)).problem,
  ).toContain('cut short');
  const bomb = Buffer.from(gzipSync(new Uint8Array(17 * 2 ** 20).fill(32))).toString('base64url');
  expect(readShareFragment(`#share=${bomb}`).problem).toContain('16 MB');
});
