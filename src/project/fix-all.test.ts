import { expect, test, vi } from 'vitest';
import { toBytes } from '../formats/bytes.ts';
import { finish } from '../formats/steps.ts';
import { fixAll } from './fix-all.ts';
import { importFiles } from './import.ts';
import { kinds } from './kinds/registry.ts';
import { emptyProject } from './project.ts';
import { addInPlace } from './resources.ts';

const header = 'variant: fcos\nversion: 1.5.0\n';
const many = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('');

/** The fixed text, and how often the config was transpiled on the way. */
function fixed(path, text) {
  const project = addInPlace(emptyProject(''), importFiles([{ path, bytes: toBytes(text) }]).imported);
  const derive = vi.spyOn(kinds[project.resources[0].kind].renderer, 'derive');
  const result = fixAll(project, project.resources[0].id).project.files.get(path).text;
  const renderings = derive.mock.calls.length;
  derive.mockRestore();
  return { text: result, renderings };
}

test.each([
  ['a form', 'a.bu', ''],
  ['a template that has no form', 'a.bu.tftpl', '%{ if true ~}\n# a\n%{ endif ~}\n'],
])('in %s, 100 fixes take as many renderings as one', (_, path, prelude) => {
  const config = (count, mode) =>
    `${prelude}${header}storage:\n  files:\n${many(count, (at) => `    # ${at}\n    - path: /etc/a${at}\n      mode: ${mode}\n`)}`;
  expect(fixed(path, config(100, '644'))).toEqual({
    text: config(100, '0644'),
    renderings: fixed(path, config(1, '644')).renderings,
  });
});

test('fixes that each add a row add them all, in order', () => {
  const files = many(20, (at) => `    - path: /home/core/d${at}/a\n      user: {name: core}\n`);
  const { text, renderings } = fixed(
    'a.bu',
    `${header}storage:\n  directories:\n    - path: /var/a\n  files:\n${files}`,
  );
  expect(text.match(/(?<=path: \/home\/core\/d)\d+$/gm).join()).toBe([...Array(20).keys()].join());
  expect(renderings).toBe(2);
});

test('several fixes on one entry are all applied', () => {
  const config = (mode, more) =>
    `variant: flatcar\nversion: 1.1.0\nstorage:\n  files:\n    - path: /etc/flatcar/update.conf\n${more}      mode: ${mode}\n      contents: {inline: GROUP=beta}\n`;
  const { text } = fixed('a.bu', config('644', ''));
  expect(text).toContain('      overwrite: true\n');
  expect(text.replace('      overwrite: true\n', '')).toBe(config('0644', ''));
});

test('a fix that leaves its problem is taken back, and the others are kept', () => {
  const { adviser } = kinds.ignition;
  const { advise } = adviser;
  const fix = { title: 'Try', textEdits: [{ file: 'a.bu', from: 0, to: 0, insert: '# tried\n' }] };
  const stubborn = vi
    .spyOn(adviser, 'advise')
    .mockImplementation((...input) => [
      { severity: 'advice', code: 'x', message: 'x', fix },
      ...finish(advise(...input)),
    ]);
  const config = (mode) => `${header}storage:\n  files:\n    - path: /etc/a\n      mode: ${mode}\n`;
  const { text } = fixed('a.bu', config('644'));
  stubborn.mockRestore();
  expect(text).toBe(config('0644'));
});
