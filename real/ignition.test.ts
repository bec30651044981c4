import { describe, expect, it } from 'vitest';
import { ignitionPresets } from '../src/project/presets/ignition.ts';
import { renderResource } from '../src/project/render.ts';
import { secretNamesOf } from '../src/project/secret-values.ts';
import type { Resource } from '../src/schemas/resource.ts';
import { evaluate, formatProblems, validationErrors } from './support/tofu.ts';

const presets = ignitionPresets.map(({ id, resources: [resource] }) => ({ id, resource }));
const current = presets.filter(({ resource }) => resource.target !== 'ct-0.3');
const instance = { ami: 'ami-0123456789abcdef0', instance_type: 't3.small' };

const filesOf = (resource: Resource) =>
  Object.fromEntries(renderResource(resource).files.map(({ path, text }) => [path, text]));

const withInstance = (resource: Resource, target: string): Resource => ({
  ...resource,
  target,
  values: { ...resource.values, terraform: { instance } },
});

it.each(current)('tofu fmt leaves $id alone, on both Butane targets', ({ resource }) => {
  for (const target of ['butane', 'ct-0.14']) {
    const files = filesOf(withInstance(resource, target));
    expect(files['main.tf']).toContain('aws_instance');
    expect(formatProblems(files)).toBe('');
  }
});

it('the AWS provider accepts instances that boot from exported files', () => {
  const { resource } = presets.find(({ id }) => id === 'flatcar-etcd');
  expect(validationErrors(filesOf(withInstance(resource, 'butane')))).toEqual([]);
});

describe("each node's preview is what OpenTofu gives the provider", () => {
  const awkward: Resource = {
    kind: 'ignition',
    name: 'awkward',
    target: 'ct-0.14',
    values: {
      text: '# ${note} $${HOME}\n%{ for port in ports ~}\n# ${name}:${port}\n%{ endfor ~}\nvariant: fcos\nversion: 1.5.0\n',
      template: {
        enabled: true,
        variables: [
          { name: 'name', value: { expr: 'upper(each.key)' } },
          { name: 'note', value: '"${x}" %{y} \\ 🔥' },
          { name: 'ports' },
        ],
        nodes: [
          { name: '1.example.com', values: [{ key: 'ports', value: { expr: '[22, 80]' } }] },
          {
            name: 'b',
            values: [
              { key: 'ports', value: { expr: '[]' } },
              { key: 'note', value: 'EOT' },
            ],
          },
        ],
      },
    },
  };

  it.each([
    ...current.filter(({ resource }) => resource.values.template),
    { id: 'awkward values', resource: awkward },
  ])('$id', ({ resource }) => {
    const secrets = new Map(secretNamesOf(resource).map((name) => [name, `${name}-value`]));
    const { 'main.tf': code, 'providers.tf': _pins, ...files } = filesOf({ ...resource, secrets });
    // The ct provider isn't packaged, so a built-in resource takes the same `for_each` and content.
    const standIn = code
      .replace(/data "ct_config" "\w+"/, 'resource "terraform_data" "config"')
      .replace(/^ {2}content /m, '  input ')
      .replace(/^ {2}(strict|pretty_print|sensitive) .*\n/gm, '');
    const [rendered] = evaluate(
      ['{ for node, config in terraform_data.config : "rendered/config.${node}.yaml" => config.output }'],
      { ...files, 'main.tf': standIn, 'terraform.tfvars.json': JSON.stringify(Object.fromEntries(secrets)) },
    );
    const previews = Object.entries(files).filter(([path]) => path.startsWith('rendered/'));
    expect(previews).toHaveLength(resource.values.template.nodes.length);
    expect(rendered).toEqual(Object.fromEntries(previews));
  });
});

it('declares a variable that OpenTofu accepts, even for a name that it reserves', () => {
  const template = { enabled: true, variables: [{ name: 'version' }, { name: 'count' }, { name: 'port' }] };
  const code = filesOf({ kind: 'ignition', name: 'a', target: 'ct-0.14', values: { template } })['main.tf'];
  const declarations = code.slice(0, code.indexOf('data "ct_config"'));
  expect(declarations.match(/^variable/gm)).toHaveLength(3);
  expect(validationErrors({ 'main.tf': declarations })).toEqual([]);
});
