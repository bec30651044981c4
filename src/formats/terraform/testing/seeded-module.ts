/** A module, made up from a seed, that Terraform accepts. */
export interface SeededModule {
  files: Record<string, string>;
  locals: string[];
  /** The variables that only `hidden.tfvars.json` sets, which Terraform reads when told to. */
  hidden: Record<string, unknown>;
}

type Kind = 'text' | 'number' | 'bool' | 'list' | 'map' | 'node';

const nodeType =
  'object({ name = string, size = optional(number, 8), note = optional(string), disk = optional(object({ tags = optional(list(string), ["t"]) }), {}) })';

/** Types, and values for them that mostly need converting. */
const variables: Record<Kind, { type: string; values: unknown[] }> = {
  text: { type: 'string', values: ['a', 'node.example', '', 12, true, 'two\nlines', 'é'] },
  number: { type: 'number', values: [0, 1, '2', 3] },
  bool: { type: 'bool', values: [true, false, 'true'] },
  list: { type: 'list(string)', values: [[], ['b', 'a', 'b'], [1, 'x'], ['one']] },
  map: { type: 'map(string)', values: [{}, { a: 1, b: 'x' }, { z: 'last', a: true }] },
  node: {
    type: nodeType,
    values: [
      { name: 1 },
      { name: 'n', size: null, extra: 1 },
      { name: 'm', size: '2', note: 'x', disk: { tags: [] } },
    ],
  },
};

/** Each `<kind>` is filled in with an expression of that kind. */
const forms: Record<Kind, string[]> = {
  text: [
    '"${<text>}-${<number>}"',
    '"%{ for item in <list> }[${item}]%{ endfor }%{ if <bool> }!%{ endif }"',
    '(<bool> ? <text> : <text>)',
    'join(",", <list>)',
    'indent(2, <text>)',
    'jsonencode(<node>)',
    'yamlencode(<list>)',
    'lookup(<map>, "a", <text>)',
    'try(<list>[1], <text>)',
    'coalesce(<node>.note, <text>, "none")',
    'element(concat(<list>, ["z"]), <number>)',
    'format("%s:%03d", <node>.name, <number>)',
    'substr(sha256(<text>), 0, 6)',
    'file("${path.module}/files/a.txt")',
    'templatefile("files/node.tftpl", merge(<node>, { labels = <map> }))',
    'yamldecode(file("files/sub/c.yaml")).name',
    'join("", [filemd5("files/a.txt"), filesha1("files/a.txt"), filesha256("files/a.txt"), filesha512("files/a.txt")])',
    '"${filebase64("files/a.txt")}${filebase64sha256("files/a.txt")}${fileexists("files/a.txt")}"',
    'templatestring(local.pattern, { name = <text> })',
    'module.one.greeting',
    'module.one.where',
    'module.keyed["a"].greeting',
  ],
  number: ['(<number> + <number>) % 5', 'length(<list>)', 'length(<map>)', '<node>.size', 'min(<number>, 2)'],
  bool: [
    '(<text> == <text>)',
    '(<bool> && <bool>)',
    '(<bool> || !<bool>)',
    '(<number> > 1)',
    'contains(<list>, "a")',
    'can(<map>["b"])',
  ],
  list: [
    '[<text>, <text>]',
    'concat(<list>, <list>)',
    'flatten([<list>, [<text>]])',
    'compact(<list>)',
    'keys(<map>)',
    'values(<map>)',
    'sort(toset(<list>))',
    '[for at, item in <list> : "${at}${item}" if <bool>]',
    '<node>.disk.tags',
    '[<node>, <node>][*].name',
    'sort(fileset(path.module, "files/**/*.{txt,yaml}"))',
    'module.counted[*].greeting',
  ],
  map: [
    '{ a = <text>, c = <text> }',
    '{ (<text>) = <text> }',
    'merge(<map>, <map>)',
    '{ for key, value in <map> : "k${key}" => value if value != "" }',
    '{ for key, child in module.keyed : key => child.greeting }',
  ],
  node: ['merge(<node>, { name = <text> })', 'module.one.node'],
};

const child = `
variable "name" { type = string }
variable "suffix" {
  default  = "!"
  nullable = false
}
variable "node" {
  type    = ${nodeType}
  default = { name = "child" }
}
module "leaf" { source = "../leaf" }
output "greeting" { value = templatefile("\${path.module}/greeting.tftpl", { name = var.name, suffix = var.suffix }) }
output "node" { value = var.node }
output "where" { value = "\${path.root} \${path.module} \${module.leaf.where}" }
`;

const fixedFiles = {
  'modules/child/main.tf': child,
  'modules/child/greeting.tftpl': 'Hello, ${name}${suffix}\n',
  'pattern.tf': 'locals { pattern = "($${name})" }\n',
  'modules/leaf/main.tf': 'output "where" { value = path.module }\n',
  'files/a.txt': 'A ${plain} file\r\n',
  'files/sub/b.txt': '',
  'files/sub/c.yaml': 'name: from-yaml\n',
  'files/node.tftpl': '${name}/${size}\n%{ for key, value in labels ~}\n${key}=${value}\n%{ endfor ~}',
};

/** `pick` gives a whole number below its argument. */
export function seededModule(pick: (below: number) => number, size: number): SeededModule {
  const oneOf = <Item>(items: readonly Item[]): Item => items[pick(items.length)] as Item;
  const kinds = Object.keys(forms) as Kind[];
  const names = new Map(kinds.map((kind) => [kind, [] as string[]]));
  const code: string[] = [];
  const json: Record<string, Record<string, unknown>> = {
    'terraform.tfvars.json': {},
    'a.auto.tfvars.json': {},
    'hidden.tfvars.json': {},
  };
  const native: Record<string, string[]> = { 'terraform.tfvars': [], 'b.auto.tfvars': [] };
  const assign = (file: string, name: string, value: unknown): void => {
    native[file]?.push(`${name} = ${JSON.stringify(value)}\n`);
    if (json[file]) json[file][name] = value;
  };

  for (let index = 0; index < 60; index++) {
    const kind = kinds[index % kinds.length] as Kind;
    const { type, values } = variables[kind];
    const name = `v${index}`;
    const isHidden = index >= 48;
    const fallback = isHidden ? '' : `default = ${JSON.stringify(oneOf(values))}`;
    code.push(`variable "${name}" {\ntype = ${type}\n${fallback}\n}`);
    for (const file of [...Object.keys(json), ...Object.keys(native)]) {
      if (file.startsWith('hidden') ? isHidden : !isHidden && pick(3) === 0)
        assign(file, name, oneOf(values));
    }
    names.get(kind)?.push(`var.${name}`);
  }

  const named = (kind: Kind): string => oneOf(names.get(kind) ?? []);
  code.push(
    `module "one" {\nsource = "./modules/child"\nname = ${named('text')}\nsuffix = null\nnode = { name = ${named('text')} }\n}`,
    `module "counted" {\nsource = "./modules/child"\ncount = ${named('number')}\nname = count.index\n}`,
    `module "keyed" {\nsource = "./modules/../modules/child"\nfor_each = merge(${named('map')}, { a = "first" })\nname = each.key\nsuffix = each.value\n}`,
  );
  const expression = (kind: Kind, depth: number): string =>
    depth === 0 || pick(4) === 0
      ? named(kind)
      : `(${oneOf(forms[kind]).replace(/<(\w+)>/g, (_, inner: Kind) => expression(inner, depth - 1))})`;
  const locals = Array.from({ length: size }, (_, index) => {
    const kind = oneOf(kinds);
    code.unshift(`locals {\nl${index} = ${expression(kind, 2)}\n}`);
    // Values that are built on each other without end grow too long.
    if (index < 40) names.get(kind)?.push(`local.l${index}`);
    return `l${index}`;
  });

  const files = {
    ...fixedFiles,
    'main.tf': `${code.join('\n')}\n`,
    'override.tf': 'variable "v0" { default = "overridden" }\n',
    ...Object.fromEntries(Object.entries(json).map(([path, values]) => [path, JSON.stringify(values)])),
    ...Object.fromEntries(Object.entries(native).map(([path, lines]) => [path, lines.join('')])),
  };
  return { files, locals, hidden: json['hidden.tfvars.json'] ?? {} };
}
