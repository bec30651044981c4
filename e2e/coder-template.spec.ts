import { expect, test } from './support/studio.ts';

const add = (studio, list) =>
  studio.form.getByRole('button', { name: `Add to ${list}`, exact: true }).click();

test('an agent on provider 0.6 is filled in and exported', async ({ studio }) => {
  await studio.openPreset('coder-agent-0.6');
  await studio.unfold('Agents', 'dev');
  await studio.field('agents/0/startup_script').fill('echo "${USER:-coder}" $(id -u)\n');
  await studio.expectPane('echo "$${USER:-coder}" $(id -u)');

  const files = await studio.exportZip();
  expect(files['agent/main.tf']).toContain('command = ["sh", "-c", coder_agent.dev.init_script]');
  expect(files['agent/README.md']).toContain('coder templates push agent');
});

test('a Kubernetes template is built from nothing, and a renamed parameter takes its references along', async ({
  studio,
  page,
}) => {
  await studio.startEmpty('Coder template');
  await studio.form.getByLabel('Runs on').selectOption('kubernetes');
  await studio.field('compute/kubernetes/image').fill('example.com/dev:1');

  await add(studio, 'Parameters');
  await studio.field('parameters/0/label').fill('repo');
  await studio.field('parameters/0/display_name').fill('Repository');
  await studio.field('parameters/0/default').fill('https://git.example.com/app.git');

  await add(studio, 'Apps');
  await studio.field('apps/0/label').fill('preview');
  await studio.field('apps/0/url').fill('http://localhost:3000');

  await add(studio, 'Scripts');
  await studio.field('scripts/0/label').fill('clone');
  await studio.field('scripts/0/script').fill('cd "${HOME}"\ngit clone ');
  await studio.form
    .getByRole('button', { name: 'Insert a Terraform value into Script', exact: true })
    .click();
  await page.getByRole('menuitem', { name: /^data.coder_parameter.repo.value/ }).click();
  await expect(studio.field('scripts/0/script')).toBeFocused();
  await page.keyboard.press('Enter');
  await studio.expectPane('git clone ${data.coder_parameter.repo.value}');

  await studio.field('parameters/0/label').fill('repository');
  await page.keyboard.press('Tab');
  await expect(studio.field('scripts/0/script')).toHaveValue(/coder_parameter\.repository\.value/);
  await expect(studio.problems).toHaveCount(0);

  const [, main] = Object.entries(await studio.exportZip()).find(([path]) => path.endsWith('/main.tf'));
  expect(main).toContain('data "coder_parameter" "repository" {');
  expect(main).toContain(
    '<<-EOT\n    cd "$${HOME}"\n    git clone ${data.coder_parameter.repository.value}\n  EOT',
  );
  expect(main).toMatch(
    /resource "coder_app" "preview" \{\s+agent_id = coder_agent.main.id\s+slug +=\s"preview"/,
  );
  expect(main).toMatch(
    /"kubernetes_deployment_v1" "workspace" \{\s+count = data.coder_workspace.me.start_count/,
  );
  expect(main).toContain('value = coder_agent.main.token');
});

test('a schedule is shown in words, and five fields are fixed with a click', async ({ studio }) => {
  await studio.openPreset('coder-docker');
  await add(studio, 'Scripts');
  await studio.field('scripts/0/cron').fill('0 22 * * *');
  const words = studio.form.getByLabel('Schedule in words');
  await expect(words).toContainText('22 minutes past the hour');
  await studio.form.getByRole('button', { name: 'Change to 0 0 22 * * *' }).click();
  await expect(words).toContainText('At 22:00');
});

test("the owner's form follows the parameters, and leads back to them", async ({ studio }) => {
  await studio.openPreset('coder-kubernetes');
  await studio.output.getByRole('tab', { name: "Owner's form" }).click();
  await expect(studio.output.getByRole('radio', { name: '2 cores' })).toBeChecked();
  await studio.expectAccessible();
  await studio.output.getByRole('button', { name: 'Edit CPU' }).click();
  await studio.field('parameters/0/default').fill('8');
  await expect(studio.output.getByRole('radio', { name: '8 cores' })).toBeChecked();
});

test("a template takes a provisioner's tags", async ({ studio }) => {
  await studio.openPreset('coder-kubernetes-provisioner');
  await studio.unfold('Provisioner tags');
  await studio.field('workspace_tags/0/value').fill('elsewhere');
  await expect(studio.problems).toContainText(['No provisioner in this project has all of these tags']);
  await studio.form
    .locator('.coder-offers')
    .getByRole('button', { name: 'Take the tags of provisioner' })
    .click();
  await expect(studio.field('workspace_tags/0/value')).toHaveValue('workspaces');
  await expect(studio.problems).toHaveCount(0);
});

test('a module, a conditional parameter and two presets are added, played and exported', async ({
  studio,
  page,
}) => {
  await studio.openPreset('coder-kubernetes');
  await studio.form.getByRole('button', { name: 'Find a module' }).click();
  await page.getByLabel('Search modules').fill('dotf');
  await expect(page.getByRole('dialog')).toContainText(
    'Asks the owner for dotfiles_uri and dotfiles_branch.',
  );
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^dotfiles/ })
    .click();
  const inputs = await studio.unfold('Modules', 'dotfiles', 'Inputs');
  await inputs.getByText(/^dotfiles .* more$/).click();
  await inputs.getByRole('button', { name: /^default_dotfiles_uri/ }).click();
  await studio.field('modules/1/inputs/0/value').fill('https://git.example.com/dotfiles.git');

  await add(studio, 'Parameters');
  await studio.field('parameters/3/label').fill('gpu');
  await studio.field('parameters/3/default').fill('none');
  const gpu = await studio.unfold('Parameters', 'gpu', 'Terraform');
  await gpu.getByRole('button', { name: 'Use a Terraform expression for Count' }).click();
  await studio.field('parameters/3/count').fill('data.coder_parameter.cpu.value == "8" ? 1 : 0');

  for (const [at, label] of ['small', 'large'].entries()) {
    await add(studio, 'Presets');
    await studio.field(`presets/${at}/label`).fill(label);
  }
  const grid = studio.form.getByRole('table', { name: 'Presets against parameters' });
  await grid.getByLabel('CPU in small').selectOption('2');
  await grid.getByLabel('CPU in large').selectOption('8');
  await grid.getByLabel('gpu in large').pressSequentially('a100');
  await expect(grid.getByRole('row', { name: /^gpu/ })).toContainText('Not asked');
  await grid.getByLabel('Disk size in large').fill('900');
  await expect(grid).toContainText('Enter 500 or less.');

  await studio.output.getByRole('tab', { name: "Owner's form" }).click();
  await expect(studio.output.getByRole('textbox', { name: 'Dotfiles URL' })).toHaveValue(
    'https://git.example.com/dotfiles.git',
  );
  await expect(studio.output.getByRole('region', { name: 'The workspace' })).toContainText('code-server');
  const gpuAnswer = studio.output.getByRole('textbox', { name: 'gpu' });
  await expect(gpuAnswer).toHaveCount(0);
  await studio.output.getByRole('combobox', { name: 'Preset' }).selectOption('large');
  await expect(gpuAnswer).toHaveValue('a100');
  await studio.expectAccessible();
  await grid.getByLabel('Disk size in large').fill('');
  await expect(studio.problems).toHaveCount(0);

  const main = (await studio.exportZip())['kubernetes/main.tf'];
  expect(main).toMatch(/"large" \{\s+name = "large"\s+parameters = \{\s+cpu = "8"\s+gpu = "a100"\s+\}/);
  expect(main).toMatch(/dotfiles\/coder"\s+version += "~> 1.4"/);
});
