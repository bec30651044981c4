import { expect, test } from 'vitest';
import { asFiles } from '../../../formats/terraform/testing/evaluate.ts';
import { playTemplate } from './play.ts';

const main = `
data "coder_workspace" "me" {}
data "coder_workspace_owner" "me" {}
locals {
  is_ml = contains(data.coder_workspace_owner.me.groups, "ml")
  sizes = merge({ small = 2 }, local.is_ml ? { huge = 32 } : {})
}
data "coder_parameter" "size" {
  name    = "size"
  default = 2
  type    = "number"
  dynamic "option" {
    for_each = local.sizes
    iterator = size
    content {
      name  = title(size.key)
      value = size.value
    }
  }
}
data "coder_parameter" "gpus" {
  count   = data.coder_parameter.size.value > 8 ? 1 : 0
  name    = "gpus"
  type    = "number"
  default = 1
  order   = 1
  validation {
    min   = 1
    max   = data.coder_parameter.size.value / 8
    error = "{value} is over {max}."
  }
}
data "coder_workspace_preset" "training" {
  name       = "Training"
  parameters = { (data.coder_parameter.size.name) = 32, gpus = "4" }
}
module "editor" {
  source = "./editor"
  count  = data.coder_workspace.me.start_count
}
module "dotfiles" { source = "registry.example.com/coder/dotfiles/coder" }
resource "kubernetes_pod_v1" "main" {
  count = data.coder_workspace.me.start_count
  spec {
    container {
      image = "\${data.registry.ours.host}/base"
      resources {
        limits = { cpu = data.coder_parameter.size.value, memory = "\${data.coder_parameter.size.value * 2}Gi" }
      }
    }
  }
}`;
const editor = `
data "coder_parameter" "editors" {
  name      = "Editors"
  type      = "list(string)"
  form_type = "multi-select"
  default   = jsonencode(["vim"])
  dynamic "option" {
    for_each = ["vim", "emacs"]
    content {
      name  = option.value
      value = option.value
    }
  }
}
resource "coder_app" "editor" {
  for_each = toset(jsondecode(data.coder_parameter.editors.value))
  slug     = each.key
}`;
const play = (choices = {}) => playTemplate(asFiles({ 'main.tf': main, 'editor/main.tf': editor }), choices);
const question = (played, name) => played.questions.find((one) => one.name === name);
const alone = (body, answers = {}) =>
  playTemplate(asFiles({ 'main.tf': `data "coder_parameter" "p" {\nname = "p"\n${body}\n}` }), { answers })
    .questions[0];

test("with the defaults, it asks in Coder's order, and marks what only Terraform knows", () => {
  const played = play();
  expect(played.questions.map(({ name, control, label }) => [name, control, label])).toEqual([
    ['Editors', 'multi-select', undefined],
    ['size', 'radio', 'size'],
  ]);
  expect(played.compute[0].specs).toEqual([
    { label: 'Image', value: { text: '', dependsOn: ['data.registry.ours.host'] } },
    { label: 'CPU', value: { text: '2' } },
    { label: 'Memory', value: { text: '4Gi' } },
  ]);
  expect(played.unseenModules).toEqual(['dotfiles']);
  expect(played.presets).toEqual([
    { name: 'Training', isDefault: false, answers: { size: '32', gpus: '4' } },
  ]);
});

test('a group brings an option, which brings a question with a limit of its own', () => {
  expect(question(play({ answers: { size: '32' } }), 'size').fault).toMatch(/isn't one of the options/);
  const played = play({ groups: ['ml'], answers: { size: '32', gpus: '5' } });
  expect(question(played, 'size')).toMatchObject({
    options: [{ name: 'Huge' }, { name: 'Small' }],
    fault: undefined,
  });
  expect(question(played, 'gpus')).toMatchObject({ max: 4, fault: '5 is over 4.' });
});

test("a module's apps follow its answers", () => {
  const names = (answers) => play({ answers }).apps.map(({ name }) => name.text);
  expect(names({})).toEqual(['vim']);
  expect(names({ Editors: '["vim","emacs"]' })).toEqual(['emacs', 'vim']);
});

test.each([
  ['count = var.on ? 1 : 0', {}, { onlyIf: ['var.on'], remarks: ['Required', "Can't change later"] }],
  ['default = data.a.b.c\nmutable = true', {}, { value: { dependsOn: ['data.a.b.c'] }, remarks: [] }],
  [
    'dynamic "option" {\nfor_each = data.a.b.zones\ncontent {}\n}',
    { p: 'x' },
    { moreOptions: ['data.a.b.zones'], options: [], fault: undefined },
  ],
  ['validation {\nregex = "^[a-z]+$"\nerror = "Letters only."\n}', { p: 'A' }, { fault: 'Letters only.' }],
  ['type = "number"', { p: 'x' }, { fault: 'Enter a number.' }],
  ['type = "bool"\ndefault = true', {}, { control: 'checkbox', value: { text: 'true' }, fault: undefined }],
])('%j', (body, answers, expected) => expect(alone(body, answers)).toMatchObject(expected));
