import { diffLines } from 'diff';
import { describe, expect, test } from 'vitest';
import { applyEdit } from './editor.ts';
import { openAll } from './open.ts';
import { parseProject } from './project-file.ts';
import { serializeProject } from './stored.ts';
import { importTexts, sharedFiles } from './testing/sharing.ts';

describe.each(Object.entries(sharedFiles))('%s', (_, { texts, operation }) => {
  const [few, many] = [20, 200].map((count) => importTexts(texts(count)));

  test('ten times as many make a project ten times as large, which opens again', () => {
    const [small, large] = [few, many].map(serializeProject);
    expect(large.length / small.length).toBeLessThan(10.5);
    const resources = openAll(parseProject(large).project);
    expect(resources.length).toBe(200);
    expect(resources.filter(({ syntaxErrors, parsed }) => syntaxErrors || parsed.kept.length > 1)).toEqual(
      [],
    );
  });

  test("an edit of one adds one line, and leaves the others' values alone", () => {
    const edited = applyEdit(many, 150, { type: 'form', operations: [operation] });
    const changes = [...many.files].flatMap(([path, { text }]) =>
      diffLines(text, edited.files.get(path).text),
    );
    expect(changes.filter(({ added, removed }) => added || removed)).toMatchObject([
      { added: true, count: 1 },
    ]);
    const others = (project) =>
      openAll(project)
        .toSpliced(149, 1)
        .map(({ values }) => values);
    expect(others(edited)).toEqual(others(many));
  });
});
