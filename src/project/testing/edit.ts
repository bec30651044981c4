import { applyEdit } from '../editor.ts';
import { fixAll as fixAllInProject } from '../fix-all.ts';
import { openAll } from '../open.ts';
import { emptyProject } from '../project.ts';
import { addInPlace } from '../resources.ts';

// For tests of one resource: each puts it in a project, makes the edit there, and reads it back.

const homes = new WeakMap();

export function projectWith(resource) {
  return homes.get(resource) ?? addInPlace(emptyProject('Test'), [{ resource, root: '' }]);
}

export function resourceIn(project) {
  const [resource] = openAll(project);
  homes.set(resource, project);
  return resource;
}

export const edited = (resource, edit) => resourceIn(applyEdit(projectWith(resource), 1, edit));
export const editSource = (resource, file, text) => edited(resource, { type: 'text', file, text });
export const editValues = (resource, operations) => edited(resource, { type: 'form', operations });
export const applyFix = (resource, fix) => edited(resource, { type: 'fix', fix });
export const dismiss = (resource, problem) => edited(resource, { type: 'dismiss', problem });

export function fixAll(resource) {
  const { project, fixed } = fixAllInProject(projectWith(resource), 1);
  return { resource: resourceIn(project), fixed };
}
