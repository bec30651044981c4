import type { Choices } from '../../src/checks/coder-template/workspace/provider.ts';

/** One made-up template twice: for Coder, and with modules and locals in place of its provider's blocks. */
export interface SeededTemplate {
  forCoder: string;
  /** A module that takes an owner's choices, and whose output `played` is what the form should show. */
  forTofu: Record<string, string>;
  choices: Required<Pick<Choices, 'workspaceName' | 'groups' | 'answers'>>[];
}

type Kind = 'text' | 'number' | 'bool' | 'list';

/** Each `<kind>` is filled in with an expression of that kind. */
const forms: Record<Kind, string[]> = {
  text: [
    '"${<text>}-${<number>}"',
    '"%{ for item in <list> }${item};%{ endfor }"',
    '(<bool> ? <text> : <number>)',
    'lower(replace(<text>, "/[^a-zA-Z]+/", "-"))',
    'title(<text>)',
    'format("%s:%02d", <text>, <number>)',
    'lookup({ a = "first", Admins = "second" }, <text>, <text>)',
    'try(<list>[1], <text>)',
    'coalesce(trimspace(<text>), "none")',
    'jsonencode(<list>)',
  ],
  number: [
    '(<number> * 2 + 1) % 7',
    'length(<list>)',
    'min(<number>, 4)',
    'ceil(<number> / 4)',
    '(<bool> ? <number> : 0)',
  ],
  bool: [
    'contains(<list>, <text>)',
    '(<number> >= 3)',
    '(<text> == <number>)',
    '(<bool> && !<bool>)',
    'startswith(<text>, "a")',
    'can(regex("^[a-z]+$", <text>))',
  ],
  list: [
    '[<text>, <text>]',
    'distinct(concat(<list>, <list>))',
    '[for item in <list> : upper(item) if <bool>]',
    'split("-", <text>)',
    'sort(setunion(<list>, ["z"]))',
    'formatlist("%dGi", range(min(<number>, 4)))',
  ],
};

/** For each kind: its parameter's type, some answers, and how a template reads one, since each is text. */
const parameters: Record<Kind, { type: string; answers: string[]; read: string }> = {
  text: { type: 'string', answers: ['a', 'Admins', '3', 'a-b c', ''], read: '$&' },
  number: { type: 'number', answers: ['0', '3', '8'], read: '$&' },
  bool: { type: 'bool', answers: ['true', 'false'], read: '$&' },
  list: { type: 'list(string)', answers: ['[]', '["a","ml"]'], read: 'jsondecode($&)' },
};

/** The provider's part: its arguments are text, and `value` is the answer or else the default. */
const parameterModule = `
variable "answer" { type = string }
variable "initial" { type = string }
variable "options" { type = list(string) }
output "value" { value = var.answer == null ? var.initial : var.answer }
output "options" { value = distinct(var.options) }
`;

const owner = `
variable "choices" { type = object({ workspaceName = string, groups = list(string), answers = map(string) }) }
locals {
  workspace = { name = var.choices.workspaceName, start_count = 1 }
  owner     = { groups = var.choices.groups }
}
`;

/** `pick` gives a whole number below its argument. */
export function seededTemplate(pick: (below: number) => number, size: number): SeededTemplate {
  const oneOf = <Item>(items: readonly Item[]): Item => items[pick(items.length)] as Item;
  const names: Record<Kind, string[]> = {
    text: ['data.coder_workspace.me.name', '"a"'],
    number: ['data.coder_workspace.me.start_count', '3'],
    bool: ['contains(data.coder_workspace_owner.me.groups, "ml")'],
    list: ['data.coder_workspace_owner.me.groups'],
  };
  const expression = (kind: Kind, depth = 2): string =>
    depth === 0 || pick(5) === 0
      ? oneOf(names[kind])
      : `(${oneOf(forms[kind]).replace(/<(\w+)>/g, (_, inner: Kind) => expression(inner, depth - 1))})`;

  const coder = ['data "coder_workspace" "me" {}', 'data "coder_workspace_owner" "me" {}'];
  const tofu = [owner];
  const [questions, apps]: [string[], string[]] = [[], []];
  const asked = Array.from({ length: size }, (_, at) => {
    const [name, kind] = [`p${at}`, oneOf(Object.keys(forms) as Kind[])];
    const count = pick(2) === 0 ? `count = ${expression('bool')} ? 1 : 0` : '';
    const initial = kind === 'list' ? `jsonencode(${expression(kind)})` : expression(kind);
    const [list, option] = [`toset(${expression('list')})`, `"\${option.key}/\${${expression('text', 1)}}"`];
    coder.push(
      `data "coder_parameter" "${name}" {\n${count}\nname = "${name}"\norder = ${at}\ntype = "${parameters[kind].type}"\ndefault = ${initial}`,
      `dynamic "option" {\nfor_each = ${list}\ncontent {\nname = option.value\nvalue = ${option}\n}\n}\n}`,
    );
    tofu.push(
      `module "${name}" {\nsource = "./parameter"\n${count}\nanswer = lookup(var.choices.answers, "${name}", null)\ninitial = ${initial}`,
      `options = [for option in [for key, value in ${list} : { key = key }] : ${option}]\n}`,
    );
    questions.push(`[for asked in module.${name}[*] : merge(asked, { name = "${name}" })]`);
    const value = `data.coder_parameter.${name}${count ? '[0]' : ''}.value`.replace(
      /.*/,
      parameters[kind].read,
    );
    names[kind].push(count ? `try(${value}, ${oneOf(names[kind].slice(0, 1))})` : value);

    const [each, title] = [`toset(${expression('list')})`, `"\${each.key} \${${expression('text')}}"`];
    coder.push(`resource "coder_app" "a${at}" {\nfor_each = ${each}\ndisplay_name = ${title}\n}`);
    apps.push(`[for each in [for key in ${each} : { key = key }] : ${title}]`);
    return { name, kind };
  });
  const [image, cpus, memory] = [expression('text'), expression('number'), `${expression('number')} * 1024`];
  coder.push(`resource "docker_container" "w" {\nimage = ${image}\ncpus = ${cpus}\nmemory = ${memory}\n}`);
  tofu.push(
    `output "played" {\nvalue = {\nquestions = concat(${questions})\napps = concat(${apps})`,
    `specs = [tostring(${image}), tostring(${cpus}), tostring(${memory})]\n}\n}`,
  );

  const withoutProvider = tofu
    .join('\n')
    .replaceAll('data.coder_parameter.', 'module.')
    .replace(
      /data\.coder_(workspace|workspace_(owner))\.me/g,
      (_, first, second) => `local.${second ?? first}`,
    );
  return {
    forCoder: `${coder.join('\n')}\n`,
    forTofu: { 'template/main.tf': `${withoutProvider}\n`, 'template/parameter/main.tf': parameterModule },
    choices: Array.from({ length: 6 }, () => ({
      workspaceName: oneOf(['dev', 'a-1', 'Admins']),
      groups: oneOf([[], ['ml'], ['Admins', 'ml', 'a']]),
      answers: Object.fromEntries(
        asked.filter(() => pick(3) === 0).map(({ name, kind }) => [name, oneOf(parameters[kind].answers)]),
      ),
    })),
  };
}
