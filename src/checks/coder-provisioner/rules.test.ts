import { describe, expect, test } from 'vitest';
import { renderResource } from '../../project/render.ts';
import { applyFix, fixAll } from '../../project/testing/edit.ts';
import {
  advised,
  imported,
  manifest,
  provisioner,
  textOf,
} from '../../renderers/coder-provisioner/testing/provisioners.ts';
import { checkKeySecrets } from './shared-secret.ts';

const problems = (resource) => renderResource(resource).diagnostics;

describe.each(advised)('%s (%#)', (code, spec, nearMiss, fixed) => {
  test('is found, and its fix changes nothing else', () => {
    const resource = imported(manifest(spec));
    const found = problems(resource);
    expect(found).toMatchObject([
      { severity: 'advice', code, path: expect.any(Array), line: expect.any(Number) },
    ]);
    const mended = found[0].fix && applyFix(resource, found[0].fix);
    expect(mended && textOf(mended)).toBe(fixed && manifest(fixed));
    if (mended) expect(problems(mended)).toEqual([]);
  });

  test('leaves a near miss alone', () => expect(problems(imported(manifest(nearMiss)))).toEqual([]));
});

test('typed values get the same advice', () => {
  const { values } = imported(manifest('replicas: -1'));
  expect(problems(provisioner(values))).toMatchObject([{ code: 'negative-amount' }]);
});

test('a copy of a live object loses what the server set', () => {
  const clean = manifest('replicas: 2 # two');
  const resource = imported(
    `${clean.replace('spec:', '  resourceVersion: "7"\n  uid: a-b\nspec:')}status:\n  phase: Ready\n`,
  );
  const found = problems(resource);
  expect(found).toMatchObject([{ code: 'server-fields', line: 5 }]);
  expect(textOf(applyFix(resource, found[0].fix))).toBe(clean);
  expect(problems(imported(clean.replace('spec:', '  creationTimestamp: null\nspec:')))).toEqual([]);
});

describe('a key Secret used twice', () => {
  const named = (name, secretName?, namespace = 'coder') => ({
    ...provisioner({ metadata: { name, namespace }, spec: { replicas: 1, key: { secretName } } }),
    name,
  });

  test('is found on both, also where one has it by default', () => {
    const [a, b] = [named('a'), named('b', 'a-provisioner-key')];
    const findings = checkKeySecrets([a, b]);
    expect([...findings.keys()]).toEqual(['a', 'b']);
    expect(findings.get('a')[0].fix).toBeUndefined();
    expect(checkKeySecrets([a, applyFix(b, findings.get('b')[0].fix)]).size).toBe(0);
  });

  test('is fine across namespaces', () => {
    expect(checkKeySecrets([named('a', 'key'), named('b', 'key', 'other')]).size).toBe(0);
  });
});

test('fixing in bulk leaves it to the user which of two values to drop', () => {
  const text = manifest('replicas: -1\nextraEnv:\n- {name: A, value: a}\n- {name: A, value: b}');
  expect(problems(imported(text)).map(({ fix }) => fix.title)).toHaveLength(2);
  expect(textOf(fixAll(imported(text)).resource)).toBe(text);
});
