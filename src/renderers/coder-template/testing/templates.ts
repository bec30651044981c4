import { expect } from 'vitest';
import { toBytes } from '../../../formats/bytes.ts';
import { coderTemplateImporter } from '../../../importers/coder-template/importer.ts';
import { coderTemplatePresets } from '../../../project/presets/coder-template.ts';
import { renderResource } from '../../../project/render.ts';
import { applyFix } from '../../../project/testing/edit.ts';

export const agent = { label: 'main', os: 'linux', arch: 'amd64' };

export const presetTemplates = coderTemplatePresets.map(({ id, resources }) => [id, resources[0]]);

/** A template with one agent, unless the values bring their own. */
export function template(values, target = 'coder-2') {
  return { kind: 'coder-template', name: 'test', target, values: { agents: [agent], ...values } };
}

export function find(files) {
  return coderTemplateImporter.find(
    Object.entries(files).map(([path, text]) => ({ path, text, bytes: toBytes(text) })),
  );
}

/** The resource for a folder's files, or for the text of its `main.tf`. */
export function imported(input) {
  const files = typeof input === 'string' ? { 'main.tf': input } : input;
  const { found, failures } = find(files);
  expect(failures).toEqual([]);
  const [{ name, target, values, kept }] = found;
  return {
    kind: 'coder-template',
    name,
    target,
    values,
    isImported: true,
    parsed: { files, target, values, kept },
  };
}

export function filesOf(resource) {
  const { files, diagnostics } = renderResource(resource);
  expect(diagnostics.filter(({ code }) => code === 'internal-error')).toEqual([]);
  return Object.fromEntries(files.map(({ path, text }) => [path, text]));
}

export const mainOf = (resource) => filesOf(resource)['main.tf'];

/** Each problem as `code path`. */
export function problemsOf(resource) {
  return renderResource(resource).diagnostics.map(({ code, path = [] }) =>
    `${code} ${path.join('.')}`.trim(),
  );
}

/** The resource after the fix for its only problem, which must leave no problem behind. */
export function fixed(resource, code) {
  const { diagnostics } = renderResource(resource);
  expect(diagnostics.map((found) => found.code)).toEqual([code]);
  const result = applyFix(resource, diagnostics[0].fix);
  expect(problemsOf(result)).toEqual([]);
  return result;
}
