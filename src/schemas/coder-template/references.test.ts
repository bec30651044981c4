import { expect, test } from 'vitest';
import { imported, template } from '../../renderers/coder-template/testing/templates.ts';
import { referencesOf } from './references.ts';

const offered = ({ values, target, parsed }) => referencesOf(values, target, parsed).map(({ expr }) => expr);

test('offers what raw HCL declares', () => {
  const raw = 'locals {\n  a = 1\n}\nvariable "b" {}\ndata "coder_parameter" "c" { count = 1 }\n';
  expect(offered(template({ raw }))).toEqual(
    expect.arrayContaining(['local.a', 'var.b', 'data.coder_parameter.c[0].value']),
  );
  expect(offered(template({ raw: 'locals {' }))).toEqual(offered(template({})));
});

test("offers kept blocks, and the form's under their names of today", () => {
  const resource = imported('resource "coder_agent" "old" {}\nresource "docker_image" "base" {}\n');
  const names = offered({ ...resource, values: { agents: [{ label: 'new' }] } });
  expect(names).toEqual(expect.arrayContaining(['docker_image.base.id', 'coder_agent.new.id']));
  expect(names).not.toContain('coder_agent.old.id');
});
