import { describe, expect, test } from 'vitest';
import { applyEdit } from './editor.ts';
import { definitions } from './kinds/definitions.ts';
import { openAll } from './open.ts';
import { presets } from './presets/presets.ts';
import { parseProject } from './project-file.ts';
import { renderResource } from './render.ts';
import { newProject } from './resources.ts';
import { serializeProject } from './stored.ts';

const textsOf = (resource) =>
  Object.fromEntries(renderResource(resource).files.map(({ path, text }) => [path, text]));

describe.each(presets)('$id', ({ title, resources }) => {
  const project = newProject(title, resources);

  test('its files and notes give back its values, also after a reload', () => {
    const reloaded = parseProject(serializeProject(project)).project;
    expect(openAll(reloaded).map(textsOf)).toEqual(resources.map(textsOf));
    expect(openAll(reloaded).map(({ values }) => values)).toEqual(
      openAll(project).map(({ values }) => values),
    );
    expect(openAll(project).map(({ values }) => values)).toMatchObject(resources.map(({ values }) => values));
  });

  test('no note stands in for a value that the text has', () => {
    expect(
      project.resources.flatMap(({ notes = [] }) => notes.filter(({ over }) => over !== undefined)),
    ).toEqual([]);
  });

  test.each(definitions[resources[0].kind].targets)('it comes back whole from $id', ({ id: target }) => {
    const away = applyEdit(project, 1, { type: 'retarget', target });
    expect(openAll(away)[0].target).toBe(target);
    const back = applyEdit(parseProject(serializeProject(away)).project, 1, {
      type: 'retarget',
      target: resources[0].target,
    });
    expect(openAll(back)[0].values).toMatchObject(resources[0].values);
    expect(renderResource(openAll(back)[0]).diagnostics.map(({ code }) => code)).toEqual(
      renderResource(resources[0]).diagnostics.map(({ code }) => code),
    );
  });
});
