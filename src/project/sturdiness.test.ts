import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toBytes } from '../formats/bytes.ts';
import { setIn } from '../formats/path.ts';
import { allFields } from '../schemas/walk.ts';
import { complete } from './complete.ts';
import { importFiles } from './import.ts';
import { definitions, rootField } from './kinds/definitions.ts';
import { openAll } from './open.ts';
import { presets } from './presets/presets.ts';
import { parseProject } from './project-file.ts';
import { renderResource } from './render.ts';
import { newProject } from './resources.ts';
import { secretsIn } from './secrets.ts';
import { readShareFragment, shareFragment } from './share.ts';
import { serializeProject } from './stored.ts';
import { editSource } from './testing/edit.ts';
import { upgradeResource } from './upgrade.ts';

const runs = { seed: 8, numRuns: 250 };
const resources = fc.constantFrom(...presets.flatMap((preset) => preset.resources));
const debris = fc.constantFrom(
  '',
  '"',
  "'",
  '{',
  '}',
  '[',
  ']',
  ':',
  '- ',
  '\n',
  '\t',
  '\r',
  '${',
  '%{ if ',
  '<<EOT\n',
  '&a ',
  '*a',
  '#',
  '\\',
  '\0',
  '🔥',
  'null',
);
const cuts = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(30), debris), { minLength: 1, maxLength: 3 });

const damage = (text, wounds) =>
  wounds.reduce((current, [where, length, insert]) => {
    const at = where % (current.length + 1);
    return current.slice(0, at) + insert + current.slice(at + length);
  }, text);

function expectRenders(resource) {
  expect(renderResource(resource).diagnostics.filter(({ code }) => code === 'internal-error')).toEqual([]);
}

test('damaged files are imported or refused', () => {
  fc.assert(
    fc.property(resources, fc.nat(), cuts, (resource, pick, wounds) => {
      const { files } = renderResource(resource);
      const input = files.map(({ path, text }, at) => ({
        path,
        bytes: toBytes(at === pick % files.length ? damage(text, wounds) : text),
      }));
      const { imported, failures, skipped } = importFiles(input);
      expect(imported.length + failures.length + skipped.length).toBeGreaterThan(0);
      for (const found of imported)
        expectRenders(upgradeResource(found.resource)?.resource ?? found.resource);
    }),
    runs,
  );
});

test('whatever is typed into a pane is what the pane then holds', () => {
  fc.assert(
    fc.property(resources, fc.nat(), cuts, (resource, pick, wounds) => {
      const sources = renderResource(resource).files.filter(({ role }) => role === 'source');
      const { path, text } = sources[pick % sources.length];
      const typed = damage(text, wounds);
      const edited = editSource(resource, path, typed);
      expectRenders(edited);
      expect(renderResource(edited).files.find((file) => file.path === path)?.text).toBe(typed);
      expect(complete(edited, path, typed.slice(0, wounds[0][0] % (typed.length + 1)))).toBeInstanceOf(Array);
    }),
    runs,
  );
});

test('any value in any field, on any target, renders and upgrades', () => {
  const values = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    debris,
    fc.constantFrom({}, [{}], [''], { expr: 'var.x' }, { expr: '(' }, { parts: ['a', { expr: 'x' }] }),
  );
  fc.assert(
    fc.property(
      resources,
      fc.noBias(fc.nat()),
      values,
      fc.option(fc.nat(), { freq: 2 }),
      (resource, pick, value, turn) => {
        const fields = allFields(rootField(resource), resource.values, resource.target);
        const { targets } = definitions[resource.kind];
        const target = turn === null ? resource.target : targets[turn % targets.length].id;
        const changed = {
          ...resource,
          target,
          values: setIn(resource.values, fields[pick % fields.length].path, value),
        };
        expectRenders(changed);
        expectRenders(upgradeResource(changed)?.resource ?? changed);
        expect(secretsIn(changed)).toBeInstanceOf(Array);
      },
    ),
    { ...runs, numRuns: 700 },
  );
});

test('a damaged project file or link opens or is refused', () => {
  fc.assert(
    fc.property(resources, cuts, (resource, wounds) => {
      const file = serializeProject(newProject('p', [resource]));
      for (const { project, problem } of [
        parseProject(damage(file, wounds)),
        readShareFragment(damage(shareFragment(newProject('p', [resource])), wounds)),
      ]) {
        if (project) openAll(project).forEach(expectRenders);
        else expect(problem).toMatch(/\w/);
      }
    }),
    runs,
  );
});
