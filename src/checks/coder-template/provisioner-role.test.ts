import { expect, test } from 'vitest';
import { setIn } from '../../formats/path.ts';
import { renderTogether } from '../../project/cross-checks.ts';
import { coderTemplatePresets } from '../../project/presets/coder-template.ts';
import { applyFix } from '../../project/testing/edit.ts';

const [template, provisioner] = coderTemplatePresets.find(
  ({ id }) => id === 'coder-kubernetes-provisioner',
).resources;
const changed = (resource, path, value) => ({ ...resource, values: setIn(resource.values, path, value) });
const problems = (...resources) =>
  renderTogether(resources).flatMap(({ rendering }) => rendering.diagnostics);
const bare = changed(provisioner, ['files'], undefined);
const withCompute = (settings) => changed(template, ['compute', 'kubernetes'], { image: 'a', ...settings });

test('a deployment needs the Role, which the fix adds', () => {
  expect(problems(template, provisioner)).toEqual([]);
  const found = problems(template, bare);
  expect(found).toMatchObject([{ code: 'provisioner-lacks-role' }]);
  expect(problems(template, applyFix(bare, found[0].fix))).toEqual([]);
});

test.each([
  [0, { workload: 'kubernetes_pod_v1', namespace: 'coder' }, bare],
  [1, { workload: 'kubernetes_pod_v1', namespace: 'other' }, bare],
  [1, { namespace: 'other' }, provisioner],
  [0, { config_path: '~/.kube/config' }, bare],
])('%i findings for %o', (count, settings, candidate) => {
  expect(problems(withCompute(settings), candidate)).toHaveLength(count);
});
