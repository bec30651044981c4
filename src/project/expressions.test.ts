import { describe, expect, test } from 'vitest';
import { pathKey, samePath, setIn } from '../formats/path.ts';
import { allFields } from '../schemas/walk.ts';
import { rootField } from './kinds/definitions.ts';
import { presets } from './presets/presets.ts';
import { renderResource } from './render.ts';

const withExpression = (resource, path, expr) =>
  renderResource({ ...resource, values: setIn(resource.values, path, { expr }) });

/** One of each field, among all presets, whose expression is written into Terraform code. */
const places = new Map(
  presets.flatMap(({ resources: [resource] }) =>
    allFields(rootField(resource), resource.values, resource.target)
      .filter(({ field }) => field.expression)
      .map(({ path }) => [`${resource.target} ${pathKey(path).replace(/\d+/g, '')}`, { resource, path }]),
  ),
);
const inCode = [...places.values()].filter(({ resource, path }) =>
  withExpression(resource, path, 'path.cwd').files.some(
    ({ language, text, spans }) =>
      language === 'hcl' &&
      spans.some((span) => samePath(span.path, path) && text.slice(span.from, span.to).includes('path.cwd')),
  ),
);

describe.each(['ignition', 'cloud-config', 'coder-template', 'dcos-agents'])('in %s', (kind) => {
  const own = inCode.filter(({ resource }) => resource.kind === kind);

  test.each(['lower(', 'two words', '10.0.0.1', `\${path.cwd}`, 'path.cwd # why', 'core'])(
    'the expression %s, which Terraform refuses, is an error in every field',
    (expr) => {
      expect(own.length).toBeGreaterThan(0);
      const silent = own.filter(({ resource, path }) =>
        withExpression(resource, path, expr).diagnostics.every(({ severity }) => severity !== 'error'),
      );
      expect(silent.map(({ path }) => pathKey(path))).toEqual([]);
    },
  );
});
