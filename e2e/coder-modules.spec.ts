import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, test } from './support/repo.ts';

const main = `resource "coder_agent" "main" {
  os   = "linux"
  arch = "amd64"
}

module "tool" {
  source  = "acme/tool/coder"
  version = "~> 1.0"
  port    = 8080 # behind the proxy
}
`;
const tool = `variable "port" {
  type        = number
  description = "Where it listens."
  validation {
    condition     = var.port > 1024
    error_message = "Choose a port above 1024."
  }
}
variable "plugins" {
  type    = list(string)
  default = []
}
variable "debug" {
  type    = bool
  default = false
}
`;
const manifest = {
  Modules: [
    {
      Key: 'tool',
      Source: 'registry.terraform.io/acme/tool/coder',
      Version: '1.2.0',
      Dir: '.terraform/modules/tool',
    },
  ],
};

test('a fetched module and one of your own get controls by type, and only your files are saved', async ({
  app,
  repo,
  page,
}, info) => {
  repo.commit({ 'main.tf': main, '.gitignore': '.terraform\n' });
  await app.open((await repo.serve()).url);
  const inputs = await app.unfold('Modules', 'tool', 'Inputs');
  await expect(app.field('modules/0/inputs/0/key')).toHaveValue('port');

  mkdirSync(repo.path('.terraform/modules/tool'), { recursive: true });
  writeFileSync(repo.path('.terraform/modules/tool/main.tf'), tool);
  writeFileSync(repo.path('.terraform/modules/modules.json'), JSON.stringify(manifest));
  await expect(inputs).toContainText('Where it listens.');
  await inputs.getByLabel('port', { exact: true }).fill('80');
  await expect(app.problems).toContainText(['The fetched tool 1.2.0 refuses this port']);
  await page.keyboard.type('90');
  await inputs.getByText(/takes 2 more$/).click();
  await inputs.getByRole('button', { name: /^debug/ }).click();
  await inputs.getByRole('switch', { name: 'debug' }).check();
  await inputs.getByRole('button', { name: /^plugins/ }).click();
  await inputs.getByRole('button', { name: 'Add to plugins' }).click();
  await inputs.getByLabel('plugins 1', { exact: true }).pressSequentially('a"b');
  await expect(app.problems).toHaveCount(0);
  await app.expectAccessible();

  mkdirSync(info.outputPath('mine'));
  writeFileSync(info.outputPath('mine/main.tf'), 'variable "labels" {\n  type = map(number)\n}\n');
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    app.form.getByRole('button', { name: 'Add your own' }).click(),
  ]);
  await chooser.setFiles(info.outputPath('mine'));
  await app.form.getByRole('button', { name: 'Add to labels' }).click();
  await app.field('modules/1/inputs/0/value/0/key').fill('a');
  await app.field('modules/1/inputs/0/value/0/value').fill('2');
  await app.expectPane('a = 2');
  await app.save();

  expect(repo.read('main.tf')).toMatch(
    /port += 8090 # behind the proxy\n +debug += true\n +plugins = \["a\\"b"\]/,
  );
  expect(repo.read('main.tf')).toMatch(/source = ".\/modules\/mine"\s+labels = \{\s+a = 2\s+\}/);
  expect(repo.git('status', '--short', '--untracked-files=all')).toBe(
    ' M main.tf\n?? modules/mine/main.tf\n',
  );
});
