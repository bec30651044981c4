import { expect, test } from 'vitest';
import { renderResource } from '../../../project/render.ts';
import { importFiles } from '../testing/import.ts';

const pinned = (pin, version) => {
  const [resource] = importFiles({
    'main.tf': `terraform {
  required_providers {
    ct = { source = "poseidon/ct", version = "${pin}" }
  }
}
data "ct_config" "a" {
  content = file("\${path.module}/a.yaml")
}
`,
    'a.yaml': `variant: fcos\nversion: ${version}\n`,
  });
  const { files, diagnostics } = renderResource(resource);
  const output = files.find(({ userData }) => userData);
  return [resource.target, output ? JSON.parse(output.text).ignition.version : diagnostics[0].code];
};

test.each([
  ['0.12.0', '1.4.0', ['ct-0.12', '3.3.0']],
  ['0.12.0', '1.5.0', ['ct-0.12', expect.stringMatching(/option|version/)]],
  ['~> 0.13.0', '1.4.0', ['ct-0.13', '3.4.0']],
  ['~> 0.13', '1.4.0', ['ct-0.14', '3.4.0']],
])('a pin of %s judges fcos %s as that provider would', (pin, version, expected) => {
  expect(pinned(pin, version)).toEqual(expected);
});
