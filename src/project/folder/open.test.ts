import { describe, expect, test } from 'vitest';
import { applyEdit } from '../editor.ts';
import { record, redo, startHistory, undo } from '../history.ts';
import { openAll } from '../open.ts';
import { presets } from '../presets/presets.ts';
import { homePathOf } from '../project.ts';
import { renderResource } from '../render.ts';
import { newProject } from '../resources.ts';
import { notesPath, updateNotes } from './notes-file.ts';
import { projectOfFolder, withFolderFiles } from './open.ts';
import { addInDirectory, placeProblem } from './place.ts';
import { rebaseHistory } from './rebase-history.ts';
import { treeOf } from './tree.ts';

const config = 'variant: fcos\nversion: 1.5.0\npasswd:\n  users:\n    - name: core\n      shell: /bin/bash\n';
const ctConfig = (label, file) =>
  `data "ct_config" "${label}" {\n  content = templatefile("\${path.module}/${file}", { user = uuid() })\n}\n`;
const module = { 'm/main.tf': ctConfig('web', 'web.yaml'), 'm/web.yaml': config.replace('core', '${user}') };

const filesOf = (texts) => new Map(Object.entries(texts).map(([path, text]) => [path, { text }]));
const open = (texts) => projectOfFolder('infra', filesOf(texts)).project;
const moveOn = (project, texts) => withFolderFiles(project, filesOf(texts)).project;
const listed = ({ resources }) => resources.map((view) => `${view.id} ${homePathOf(view)}`);
const setField = (project, path, value) =>
  applyEdit(project, 1, { type: 'form', operations: [{ path, value }] });
const userName = ['config', 'passwd', 'users', 0, 'name'];

test.each(presets)(
  '$id, once added to a folder, stays one resource, and opens afresh with no new file',
  (preset) => {
    const added = addInDirectory(open({}), 'a/b', newProject('x', preset.resources));
    expect(withFolderFiles(added, added.files).project.resources.map(({ id }) => id)).toEqual(
      added.resources.map(({ id }) => id),
    );
    const { project, failures } = projectOfFolder('infra', added.files);
    expect([failures, project.resources.length]).toEqual([[], preset.resources.length]);
    for (const [at, resource] of openAll(project).entries()) {
      for (const { path, text } of renderResource(resource).files.filter(({ role }) => role === 'source'))
        expect(text).toBe(added.files.get(project.resources[at].root + path)?.text);
    }
  },
);

test('configs of one name are told apart by their directories', () => {
  const { resources } = open({ 'eu/prod/web.bu': config, 'us/prod/web.bu': config, 'db.bu': config });
  expect(resources.map(({ name }) => name)).toEqual(['eu-web', 'us-web', 'db']);
});

test('output beside its source neither is a resource nor takes the place of the preview', () => {
  const stale = '{"ignition":{"version":"3.4.0"}}';
  const { project, outputs } = projectOfFolder(
    'x',
    filesOf({ 'a.bu': config, 'a.ign': stale, 'b/b.ign': stale }),
  );
  expect([listed(project), outputs.flatMap(({ inputs }) => inputs)]).toEqual([['1 a.bu'], ['b/b.ign']]);
  expect(renderResource(openAll(project)[0]).files.find(({ path }) => path === 'a.ign').text).toContain(
    'core',
  );
});

describe('on a change to the folder', () => {
  test('a config keeps its id through an edit, a new label and a move, and others come and go', () => {
    const first = open({ ...module, 'a.bu': config, 'b.bu': `${config}# b\n` });
    expect(moveOn(first, { ...module, 'a.bu': config, 'b.bu': `${config}# b\n` }).resources).toBe(
      first.resources,
    );
    const next = {
      ...module,
      'm/main.tf': ctConfig('front', 'web.yaml'),
      'x/a.bu': config,
      'c.bu': `${config}# c\n`,
    };
    const second = moveOn(first, next);
    expect(listed(second)).toEqual(['1 m/web.yaml', '2 x/a.bu', '4 c.bu']);
    expect(openAll(second).flatMap(({ syntaxErrors = [] }) => syntaxErrors)).toEqual([]);
  });

  test('a config keeps its form while its module is broken', () => {
    const path = 'm/main.tf';
    const broken = withFolderFiles(open(module), filesOf({ ...module, [path]: `${module[path]}a: "{\n` }));
    expect([listed(broken.project), broken.failures]).toEqual([['1 m/web.yaml'], []]);
    expect(openAll(broken.project)).toMatchObject([
      { syntaxErrors: [{}], values: { config: { variant: 'fcos' } } },
    ]);
    expect(openAll(moveOn(broken.project, module))[0].syntaxErrors).toBeUndefined();
  });

  test('a module that is fixed without its block leaves a loose config', () => {
    const broken = moveOn(open(module), { ...module, 'm/main.tf': 'a {' });
    expect(openAll(moveOn(broken, { ...module, 'm/main.tf': '' }))[0].syntaxErrors).toBeUndefined();
  });

  test('a template keeps its form while it is half typed', () => {
    const text = `${module['m/web.yaml']}a: "`;
    const typed = applyEdit(open(module), 1, { type: 'text', file: 'web.yaml', text });
    expect(moveOn(typed, { ...module, 'm/web.yaml': text }).resources).toBe(typed.resources);
  });

  test('a config stays while the user has emptied it', () => {
    const emptied = applyEdit(open({ 'a.yaml': config }), 1, { type: 'text', file: 'a.yaml', text: '' });
    expect(listed(moveOn(emptied, { 'a.yaml': '', 'b.bu': config }))).toEqual(['1 a.yaml', '2 b.bu']);
  });

  test('a loose config takes on the Terraform code that arrives for it', () => {
    const project = moveOn(open({ 'm/web.yaml': module['m/web.yaml'] }), module);
    expect(project.resources).toMatchObject([{ id: 1, target: 'ct-0.14' }]);
  });
});

test("deleting a config leaves the rest of its module's code", () => {
  const { files } = applyEdit(open({ ...module, 'm/network.tf': '' }), 1, { type: 'remove' });
  expect([...files.keys()]).toEqual(['m/main.tf', 'm/network.tf']);
});

test.each(['\n', '\r\n'])(
  'deleting a config takes its blocks and their comments, with line ends %j',
  (end) => {
    const [first, last] = ['variable "a" {}\n', '# Stays\noutput "b" {\n  value = 1\n}\n'];
    const own = [
      'data "template_file" "web" {\n  template = file("web.yaml")\n}\n',
      '# The web host\ndata "ct_config" "web" {\n  content = data.template_file.web.rendered\n}\n',
    ];
    const code = (...blocks) => blocks.join('\n').replaceAll('\n', end);
    for (const blocks of [
      [first, ...own, last],
      [...own, first, last],
      [first, last, ...own],
    ]) {
      const project = open({ 'm/main.tf': code(...blocks), 'm/web.yaml': config });
      const { files } = applyEdit(project, 1, { type: 'remove' });
      expect(files.get('m/main.tf').text).toBe(code(first, last));
    }
  },
);

test('a block that also reads another config stays', () => {
  const code =
    'data "ct_config" "web" {\n  for_each = toset(["a", "b"])\n  content = file("${each.key}.yaml")\n}\n';
  const project = open({ 'm/main.tf': code, 'm/a.yaml': config, 'm/b.yaml': config });
  expect(project.resources).toHaveLength(2);
  expect(applyEdit(project, 1, { type: 'remove' }).files.get('m/main.tf').text).toBe(code);
});

describe('the notes file', () => {
  const samplePath = ['template', 'variables', 0, 'sample'];
  const notesAfter = (before, after, text?) =>
    updateNotes(text && { text }, before.resources, after.resources)?.text;

  test('holds a sample for the next to open the folder, and goes with the last one', () => {
    const sampled = setField(open(module), samplePath, 'deploy');
    const text = notesAfter(open(module), sampled);
    const reopened = open({ ...module, [notesPath]: text });
    expect(renderResource(openAll(reopened)[0]).files.find(({ userData }) => userData).text).toContain(
      'deploy',
    );
    expect(notesAfter(reopened, setField(reopened, samplePath, undefined), text)).toBeUndefined();
  });

  test('is not made for a setting that the target lacks', () => {
    const before = open({ 'a.bu': config });
    const after = setField(before, ['platform'], 'ec2');
    expect(after.resources[0].notes).toHaveLength(1);
    expect(notesAfter(before, after)).toBeUndefined();
  });

  test("keeps another branch's entries, and is left alone while it can't be read", () => {
    const [before, after] = [open(module), setField(open(module), samplePath, 'deploy')];
    const other = 'configs:\n  - {file: z.bu, name: z, dismissed: [{code: c, at: []}]}\n';
    expect(notesAfter(before, after, other)).toMatch(/m\/web.yaml.*z\.bu/s);
    const conflicted = `<<<<<<< HEAD\n${other}`;
    expect(notesAfter(before, after, conflicted)).toBe(conflicted);
    expect(projectOfFolder('x', filesOf({ [notesPath]: conflicted })).failures).toMatchObject([
      { file: notesPath },
    ]);
  });
});

describe('undo', () => {
  const textOf = ({ present }) => present.files.get('a.bu').text;
  const edited = () => {
    const history = startHistory(open({ 'a.bu': config }));
    return record(history, setField(history.present, userName, 'deploy'));
  };
  const afterPull = (history, texts) => rebaseHistory(history, moveOn(history.present, texts));

  test("takes back the user's edit, and keeps what came from disk", () => {
    const pulled = afterPull(edited(), { 'a.bu': textOf(edited()).replace('bash', 'zsh'), 'b.bu': config });
    expect(textOf(undo(pulled))).toBe(config.replace('bash', 'zsh'));
    expect(listed(undo(pulled).present)).toEqual(['1 a.bu', '2 b.bu']);
    expect(textOf(redo(undo(pulled)))).toBe(textOf(pulled));
  });

  test('stops where it would revert a change from disk, in either direction', () => {
    const theirs = { 'a.bu': config.replace('core', 'admin') };
    expect(afterPull(edited(), theirs).past).toEqual([]);
    expect(afterPull(undo(edited()), theirs).future).toEqual([]);
  });
});

test.each([
  ['web', /web\/Config.bu already exists/],
  ['db.bu/x', /db.bu already exists/],
  ['/etc', /inside the folder/],
  ['a/../..', /inside the folder/],
  ['.terraform', /belongs to/],
])('a new resource is refused in %s', (directory, problem) => {
  expect(placeProblem(['web/Config.bu', 'db.bu'], directory, open({ 'x/config.bu': config }))).toMatch(
    problem,
  );
});

test('the tree joins directories that hold nothing else', () => {
  expect(treeOf(['a/b/d/y', 'a/b/c/x10', 'a/b/c/x9'].map((path) => ({ path })))).toMatchObject({
    directories: [
      {
        label: 'a/b',
        directories: [{ label: 'c', items: [{ path: 'a/b/c/x9' }, { path: 'a/b/c/x10' }] }, { label: 'd' }],
      },
    ],
  });
});
