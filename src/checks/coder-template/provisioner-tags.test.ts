import { expect, test } from 'vitest';
import { coderTemplatePresets } from '../../project/presets/coder-template.ts';
import { applyFix } from '../../project/testing/edit.ts';
import { template } from '../../renderers/coder-template/testing/templates.ts';
import { checkProvisionerTags } from './provisioner-tags.ts';

const rows = (tags) => Object.entries(tags).map(([key, value]) => ({ key, value }));
const tagged = (tags) => template({ workspace_tags: rows(tags) });
const provisioner = (tags, at = 0) => ({
  kind: 'coder-provisioner',
  name: `p${at}`,
  values: { spec: { tags: rows(tags) } },
});

test.each([
  [{ a: '1' }, [{ a: '1', b: '2' }], true],
  [{ a: '1' }, [{ a: '2' }], false],
  [{ a: '1', b: '2' }, [{ a: '1' }, { b: '2' }], false],
  [{ a: '1' }, [{}, { a: '1' }], true],
  [{ a: { expr: 'var.a' } }, [{ a: '1' }], true],
  [{ a: { expr: 'var.a' } }, [{ b: '1' }], false],
  [{ a: '1', scope: 'organization' }, [{ a: '1' }], true],
  [{ a: '1' }, [{ a: '1', scope: 'user' }], false],
  [{}, [{ a: '1' }], true],
  [{ a: '1' }, [], true],
])('%j among %j: %s', (wanted, offered, isTaken) => {
  expect(checkProvisionerTags([tagged(wanted), ...offered.map(provisioner)]).has('test')).toBe(!isTaken);
});

test("the fix takes the only provisioner's tags", () => {
  const [{ message, fix }] = checkProvisionerTags([tagged({ a: '1' }), provisioner({ b: '2' })]).get('test');
  expect(message).toContain('p0, lacks a=1');
  expect(applyFix(tagged({ a: '1' }), fix).values).toEqual(tagged({ b: '2' }).values);
});

test('every preset has the provisioner that it asks for', () => {
  expect(coderTemplatePresets.flatMap(({ resources }) => [...checkProvisionerTags(resources)])).toEqual([]);
});
