import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyEdit } from '../editor.ts';
import { openAll } from '../open.ts';
import { parseProject } from '../project-file.ts';
import { renderResource } from '../render.ts';
import { serializeProject } from '../stored.ts';

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8');

// The last release of format 1 wrote this project, and the files that have these checksums. Both are frozen.
const stored = fixture('format-1-edited.json');
const checksums = fixture('format-1-edited.sha256').trimEnd().split('\n');

test.each([
  ['as it is', () => stored],
  ['once saved again', () => serializeProject(parseProject(stored).project)],
])('edited imports render the same bytes under the same names, %s', (_, text) => {
  const resources = openAll(parseProject(text()).project);
  const rendered = resources.flatMap((resource) =>
    renderResource(resource).files.map(
      ({ path, text, bytes }) =>
        `${createHash('sha256')
          .update(bytes ?? text)
          .digest('hex')}  ${resource.name}/${path}`,
    ),
  );
  expect(rendered.sort()).toEqual(checksums.toSorted());
  expect(resources).toMatchObject(
    JSON.parse(stored).resources.map(({ name, target, values }) => ({ name, target, values })),
  );
});

test('a half-typed file name waits in the form', () => {
  const values = { layout: { file: 'mai' }, agents: [{ label: 'main', os: 'linux', arch: 'amd64' }] };
  const resources = [{ kind: 'coder-template', name: 'a', target: 'coder-2', values }];
  const { project } = parseProject(JSON.stringify({ formatVersion: 1, name: 'p', resources }));
  expect(openAll(project)).toMatchObject([{ values, unwritten: [{ path: ['layout', 'file'] }] }]);
  const named = applyEdit(project, 1, {
    type: 'form',
    operations: [{ path: ['layout', 'file'], value: 'mail.tf' }],
  });
  expect([...named.files.keys()]).toEqual(['a/mail.tf']);
});
