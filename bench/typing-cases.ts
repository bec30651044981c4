import { createHash } from 'node:crypto';
import type { Path } from '../src/formats/path.ts';
import { Editor } from '../src/project/editor.ts';
import { rootField } from '../src/project/kinds/definitions.ts';
import { openAll } from '../src/project/open.ts';
import { presets } from '../src/project/presets/presets.ts';
import { renderResource, renderSources } from '../src/project/render.ts';
import { newProject } from '../src/project/resources.ts';
import type { Resource } from '../src/schemas/resource.ts';
import { allFields } from '../src/schemas/walk.ts';
import { median } from './keystrokes.ts';

/** A resource, and the field to type in. */
export interface Case {
  resource: Resource;
  field: Path;
}

export function provisioner(rows: number, name = 'builder'): Case {
  const extraEnv = Array.from({ length: rows }, (_, at) => ({ name: `VAR_${at}`, value: `value-${at}` }));
  const values = { metadata: { name }, spec: { controlPlaneRef: { name: 'coder' }, extraEnv } };
  return {
    resource: { kind: 'coder-provisioner', name, target: 'crd-0.1.0', values },
    field: ['spec', 'extraEnv', 2, 'value'],
  };
}

/** A small config. The field is in what all nodes share, so each keystroke changes every machine. */
export function host({ localBytes = 0, nodes = 0 } = {}): Case {
  const unit = '[Service]\nExecStart=/usr/bin/true\n\n[Install]\nWantedBy=multi-user.target\n';
  const files = [
    { path: '/etc/note', mode: 0o644, contents: { inline: 'Hello' } },
    { path: '/etc/hostname', mode: 0o644, contents: { inline: nodes ? '${name}' : 'host' } },
    ...(localBytes ? [{ path: '/opt/hashes', mode: 0o644, contents: { local: 'hashes.txt' } }] : []),
  ];
  const template = {
    enabled: true,
    variables: [{ name: 'name', value: { expr: 'each.key' } }],
    nodes: Array.from({ length: nodes }, (_, at) => ({ name: `node-${at}` })),
  };
  const values = {
    config: {
      variant: 'flatcar',
      version: '1.1.0',
      storage: { files },
      systemd: { units: [{ name: 'app.service', enabled: true, contents: unit }] },
    },
    ...(localBytes > 0 && { localFiles: [{ path: 'hashes.txt', text: hashes(localBytes) }] }),
    ...(nodes > 0 && { template }),
  };
  return {
    resource: { kind: 'ignition', name: 'host', target: 'ct-0.14', values },
    field: ['config', 'storage', 'files', 0, 'path'],
  };
}

/** Text that gzip only halves. */
function hashes(bytes: number): string {
  const line = (at: number): string => `${createHash('sha256').update(String(at)).digest('hex')}\n`;
  return Array.from({ length: Math.ceil(bytes / 65) }, (_, at) => line(at)).join('');
}

export function presetCases(): (Case & { id: string })[] {
  return presets.map(({ id, resources: [resource] }) => ({ id, resource, field: textFieldOf(resource) }));
}

/** Timing every preset in the browser takes minutes, so the worker's share of a keystroke picks one of each kind. */
export function slowestPresetOfEachKind(): (Case & { id: string })[] {
  const timed = presetCases().map((preset) => ({ ...preset, time: timeInWorker(preset) }));
  timed.sort((a, b) => a.time - b.time);
  return [...new Map(timed.map((preset) => [preset.resource.kind, preset])).values()];
}

function timeInWorker({ resource, field }: Case): number {
  const editor = new Editor();
  let project = newProject(resource.name, [resource]);
  const times = Array.from({ length: 9 }, (_, count) => {
    const start = performance.now();
    const operations = [{ path: field, value: 'a'.repeat(count + 1) }];
    project = editor.apply(project, 1, { type: 'form', operations, typing: 'field' }).project;
    openAll(project).map(renderResource);
    return performance.now() - start;
  });
  return median(times);
}

/** A short line of text that the resource writes to a source file. */
function textFieldOf(resource: Resource): Path {
  const written = new Set(
    renderSources(resource).flatMap(({ spans }) => spans.map(({ path }) => path.join('.'))),
  );
  const found = allFields(rootField(resource), resource.values, resource.target).find(
    ({ field, value, path }) =>
      field.control === 'text' &&
      typeof value === 'string' &&
      value.length < 40 &&
      written.has(path.join('.')),
  );
  return found?.path ?? [];
}
