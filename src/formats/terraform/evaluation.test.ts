import { describe, expect, test } from 'vitest';
import { withPlaceholders } from '../template/placeholders.ts';
import { unknownIn } from '../template/unknown.ts';
import { namedFiles } from './named-files.ts';
import { asFiles, evaluateIn } from './testing/evaluate.ts';

const evaluated = (expression, files = {}, options = {}) => evaluateIn(files, expression, options)[0];
const causesOf = (value) => unknownIn(value)?.causes.map(({ name }) => name) ?? [];
const problemOf = (value) => unknownIn(value).causes.find(({ problem }) => problem)?.problem;

describe('variables', () => {
  const declared = ['a', 'b', 'c', 'd', 'e']
    .map((name) => `variable "${name}" { default = "default" }`)
    .join('\n');

  test('later files win, and a file that needs -var-file is not read', () => {
    const files = {
      'main.tf': declared,
      'z.auto.tfvars': 'e = "z"',
      'a.auto.tfvars.json': '{"d": "auto", "e": "auto"}',
      'terraform.tfvars.json': '\uFEFF{"c": "json", "d": "json"}',
      'terraform.tfvars': '\uFEFFb = "tfvars"\r\nc = "tfvars"\r\n',
      'prod.tfvars': 'a = "prod"',
    };
    expect(evaluated('[var.a, var.b, var.c, var.d, var.e]', files)).toEqual([
      'default',
      'tfvars',
      'json',
      'auto',
      'z',
    ]);
  });

  test('a broken file of variables is named, and no default is trusted', () => {
    const value = evaluated('var.a', { 'main.tf': declared, 'terraform.tfvars': 'a = [' });
    expect(problemOf(value)).toMatchObject({ severity: 'error', file: 'terraform.tfvars' });
  });

  test('a value of the wrong type is advice, where it is given', () => {
    const files = { 'main.tf': 'variable "n" { type = number }', 'terraform.tfvars': '\nn = "x"' };
    expect(problemOf(evaluated('var.n', files))).toMatchObject({
      severity: 'advice',
      file: 'terraform.tfvars',
      line: 2,
    });
  });

  test('one with no value has the shape of its type', () => {
    const files = {
      'main.tf': 'variable "vm" { type = object({ ip = string, ssh_keys = list(string), port = number }) }',
    };
    const value = evaluated('merge(var.vm, { name = "a" })', files);
    expect(value.name).toBe('a');
    expect(causesOf(value)).toEqual(['var.vm.ip', 'var.vm.ssh_keys', 'var.vm.port']);
    expect(withPlaceholders(value)).toMatchObject({
      ip: expect.stringMatching(/^192\.0\.2\.\d+$/),
      ssh_keys: [expect.stringMatching(/^ssh-ed25519 \S{68} placeholder-/)],
      port: expect.any(Number),
    });
    const samples = { 'var.vm.ip': '10.0.0.1', 'var.vm.ssh_keys': 'key', 'var.vm.port': '22' };
    expect(evaluated('jsonencode(var.vm)', files, { samples })).toBe(
      '{"ip":"10.0.0.1","port":22,"ssh_keys":["key"]}',
    );
  });

  test('a sample wins over a default and over a file', () => {
    const files = { 'main.tf': declared, 'terraform.tfvars': 'b = "tfvars"' };
    expect(evaluated('"${var.a}${var.b}"', files, { samples: { 'var.a': '1', 'var.b': '2' } })).toBe('12');
  });
});

describe('an unknown', () => {
  test.each([
    ['"a-${aws_vpc.main.id}"', 'a-placeholder-aws-vpc-main-id'],
    ['indent(2, "a\\n${data.x.y.z}")', 'a\n  placeholder-x-y-z'],
    ['join(",", [for name in x.y.names : upper(name)])', 'PLACEHOLDER-X-Y-NAMES-0'],
    ['jsonencode(concat(["a"], x.y.more))', '["a","placeholder-x-y-more-0"]'],
    ['x.y.on ? "yes" : "no"', 'yes'],
    ['"%{ if x.y.z != "" }set%{ endif }"', 'set'],
    ['x.y.size * 2', 2048],
    ['cidrhost(x.y.z, 10)', '192.0.2.10'],
    ['split(".", x.y.version)[1]', 'placeholder-x-y-version-1'],
    ['{ a = 1 }[x.y.key]', 1],
    ['try(x.y.z, "fallback")', 'placeholder-x-y-z'],
    ['length(x.y.z)', 1],
    ['timestamp()', 'placeholder-timestamp'],
    ['file("~/.ssh/id.pub")', 'placeholder-file-ssh-id-pub'],
  ])('flows through %s', (expression, preview) => {
    const value = evaluated(expression);
    expect(causesOf(value)).toHaveLength(1);
    expect(problemOf(value)).toBeUndefined();
    expect(withPlaceholders(value)).toEqual(preview);
  });

  test.each([
    ['merge({ a = x.y.z }, { b = 1 }).b', 1],
    ['lookup({ a = 1 }, "a", x.y.z)', 1],
    ['length([x.y.z, 1])', 2],
    ['false && x.y.z', false],
    ['true ? "a" : x.y.z', 'a'],
  ])('leaves %s known', (expression, value) => {
    expect(evaluated(expression)).toBe(value);
  });

  test("each of a resource's instances has an address of its own", () => {
    const value = evaluated('aws_instance.n[*].private_ip', {
      'main.tf': 'resource "aws_instance" "n" { count = 200 }',
    });
    expect(new Set(withPlaceholders(value) as string[]).size).toBe(200);
    expect(causesOf(value[7])).toEqual(['aws_instance.n[7].private_ip']);
  });
});

describe('modules', () => {
  const files = {
    'prod/main.tf':
      'module "node" {\n source = "../node"\n for_each = toset(["a", "b"])\n name = "${var.zone}-${each.key}"\n}\nvariable "zone" {}',
    'prod/terraform.tfvars': 'zone = "eu"',
    'node/main.tf':
      'variable "name" {}\nlocals { motd = templatefile("${path.module}/motd", { name = var.name }) }',
    'node/motd': 'I am ${name}.',
    'other/main.tf': 'locals { a = file("a.txt") }',
    'other/a.txt': '',
    'other/b.txt': '',
  };

  test('get their inputs from each call', () => {
    expect(evaluateIn(files, 'local.motd', { folder: 'node/' })).toEqual(['I am eu-a.', 'I am eu-b.']);
  });

  test('name their files, and their callers', () => {
    const unread = asFiles(files).map(({ path, text }) =>
      /\.tf(vars)?$/.test(path) ? { path, text } : { path },
    );
    expect(namedFiles(unread)).toEqual(Object.keys(files).slice(0, -1).sort());
    expect(namedFiles(unread, ['node/'])).toEqual([
      'node/main.tf',
      'node/motd',
      'prod/main.tf',
      'prod/terraform.tfvars',
    ]);
  });

  test('a path with an unknown part names the files that fit it, unless all would', () => {
    const code = `data "a" "b" {
      for_each = toset(var.names)
      a = base64gzip(file("\${path.module}/cl/m-\${each.key}.yaml"))
      b = file("\${path.module}/\${var.any}")
      c { d = [for name in fileset(path.module, "units/**/*.{service,timer}") : name] }
    }`;
    const paths = ['cl/m-1.yaml', 'units/a.timer', 'units/b/c.service', 'cl/n.yaml', 'units/d.txt', 'secret'];
    const named = namedFiles([{ path: 'main.tf', text: code }, ...paths.map((path) => ({ path }))]);
    expect(named).toEqual(['cl/m-1.yaml', 'main.tf', 'units/a.timer', 'units/b/c.service']);
  });

  test('one that calls itself ends', () => {
    const looped = {
      'a/main.tf': 'module "b" { source = "../b" }',
      'b/main.tf': 'module "a" { source = "../a" }\noutput "x" { value = module.a.x }',
    };
    expect(causesOf(evaluated('module.b.x', looped, { folder: 'a/' }))).toHaveLength(1);
  });
});

describe('refusals', () => {
  const chain = (length, next) =>
    `locals {\nl0 = "ab"\n${Array.from({ length }, (_, at) => `l${at + 1} = ${next(`local.l${at}`)}`).join('\n')}\n}`;

  test.each([
    ['a cycle', 'locals {\n l1 = upper(local.l2)\n l2 = "${local.l1}!"\n}', 'local.l1', 'terraform-cycle'],
    ['a cycle through count', 'resource "a" "b" { count = length(a.b) }', 'a.b', 'terraform-cycle'],
    ['text that doubles', chain(60, (last) => `"\${${last}}\${${last}}"`), 'local.l60', 'template-limit'],
    ['a list that doubles', chain(60, (last) => `[${last}, ${last}]`), 'local.l60', 'template-limit'],
    ['a long chain', chain(5000, (last) => last), 'local.l5000', 'template-limit'],
    [
      'a long chain of calls',
      chain(5000, (last) => `try("a\${lower(${last})}")`),
      'local.l5000',
      'template-limit',
    ],
    ['a huge count', 'resource "a" "b" { count = 1e9 }', 'a.b', 'template-limit'],
    ['a template that includes itself', '', 'templatefile("self", {})', 'template-limit'],
  ])('%s', (_, code, expression, expected) => {
    const value = evaluated(expression, { 'main.tf': code, self: '${templatefile("self", {})}' });
    expect(problemOf(value)).toMatchObject({ severity: 'error', code: expected });
  });
});
