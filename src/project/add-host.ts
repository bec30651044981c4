import { partsOf } from '../renderers/ignition/resource/parts.ts';
import { stemOf } from '../renderers/templating/file-names.ts';
import { canBeBase } from '../schemas/ignition/base.ts';
import type { IgnitionValues } from '../schemas/ignition/resource.ts';
import type { Resource } from '../schemas/resource.ts';
import { editForm } from './edit-form.ts';
import { openResource } from './open.ts';
import { freeName, type Project, Refusal, viewOf } from './project.ts';
import { addInPlace } from './resources.ts';

/** Adds a Butane config, beside the one with this id, that merges its output. */
export function addHost(project: Project, id: number): Project {
  const view = viewOf(project, id);
  const base: Resource<IgnitionValues> = openResource(project, view);
  if (base.syntaxErrors || !canBeBase(base)) throw new Refusal('Only a valid .bu file can be a base.');
  const stemsHere = [...project.files.keys()].flatMap((path) =>
    path.startsWith(view.root) ? stemOf(path.slice(view.root.length)) : [],
  );
  const name = freeName('host', [...project.resources.map((other) => other.name), ...stemsHere]);
  const { variant, version } = base.values.config ?? {};
  const merge = [{ local: partsOf(base)[0].file.replace(/\.bu$/, '.ign') }];
  const values = {
    config: { variant, version, ignition: { config: { merge } } },
    file: `${name}.bu`,
    files_dir: '.',
    pretty_print: base.values.pretty_print,
  };
  // Butane is run on both with one --files-dir, which has to hold the base's output.
  const withOneFolder = editForm(project, id, { operations: [{ path: ['files_dir'], value: '.' }] });
  return addInPlace(withOneFolder, [
    { resource: { kind: base.kind, name, target: base.target, values }, root: view.root },
  ]);
}
