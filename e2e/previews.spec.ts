import { strToU8, zipSync } from 'fflate';
import { expect, test } from './support/studio.ts';

async function importZip(studio, files: Record<string, string>) {
  const zip = zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
  await studio.page.goto(studio.url);
  await studio.page.getByRole('button', { name: 'Import your files' }).click();
  await studio.choose(
    () => studio.page.getByRole('button', { name: 'Choose files or a zip' }).click(),
    'repo.zip',
    zip,
  );
  await studio.page.getByRole('button', { name: 'Import', exact: true }).click();
  await studio.ready();
}

const module = {
  'main.tf': `variable "zone" {}

data "ct_config" "web" {
  content = templatefile("\${path.module}/web.yaml", {
    name = "\${aws_vpc.main.id}.\${var.zone}"
  })
}
`,
  'terraform.tfvars': 'zone = "example.com"\n',
  'web.yaml': `variant: flatcar
version: 1.1.0
passwd:
  users:
    - name: core
      password_hash: "*"
      gecos: \${name}
`,
};

test('a preview with a placeholder says so, and leaves the page only once it has a sample', async ({
  studio,
}) => {
  await importZip(studio, module);
  await studio.showFile('rendered/web.preview.yaml');
  await expect(studio.output.locator('.placeholder-value')).toHaveCount(1);
  await studio.showFile('web.ign');
  await studio.expectPane('placeholder-aws-vpc-main-id.example.com');
  await expect(studio.output.getByRole('status')).toContainText('Only Terraform knows aws_vpc.main.id');
  await expect(studio.output.getByRole('button', { name: 'Copy web.ign' })).toBeDisabled();
  await expect(studio.output.getByRole('button', { name: 'Download web.ign' })).toBeDisabled();
  await studio.expectAccessible();
  expect(Object.values(await studio.exportZip()).join()).not.toContain('placeholder-');

  await studio.output.getByRole('button', { name: 'Give samples' }).click();
  await expect(studio.field('template/samples/0/value')).toBeFocused();
  await studio.page.keyboard.type('vpc-1');
  await expect(studio.problems.filter({ hasText: 'Only Terraform knows' })).toHaveCount(0);
  const files = await studio.exportZip();
  expect(files['web/web.ign']).toContain('vpc-1.example.com');
  expect(files['web/main.tf']).toBe(module['main.tf']);
});

const template = `terraform {
  required_providers {
    coder = { source = "coder/coder" }
  }
}
data "coder_workspace_owner" "me" {}
data "coder_parameter" "cpu" {
  name         = "cpu"
  display_name = "CPU"
  type         = "number"
  default      = 2
  dynamic "option" {
    for_each = contains(data.coder_workspace_owner.me.groups, "ml") ? [2, 16] : [2]
    content {
      name  = "\${option.value} cores"
      value = option.value
    }
  }
}
data "coder_parameter" "memory" {
  count        = data.coder_parameter.cpu.value > 2 ? 1 : 0
  name         = "memory"
  display_name = "Memory"
  type         = "number"
  default      = 8
  validation {
    min = 4
    max = 64
  }
}
data "coder_workspace_preset" "small" {
  name       = "Small"
  parameters = { cpu = 2 }
}
resource "coder_agent" "main" {
  os   = "linux"
  arch = "amd64"
}
resource "docker_container" "workspace" {
  name   = "workspace"
  image  = docker_image.base.image_id
  cpus   = data.coder_parameter.cpu.value
  memory = 1024 * try(data.coder_parameter.memory[0].value, 2)
}
`;

test("the owner's form reacts to groups, answers and presets", async ({ studio }) => {
  await importZip(studio, { 'main.tf': template });
  const { output } = studio;
  await output.getByRole('tab', { name: "Owner's form" }).click();
  const workspace = output.getByRole('region', { name: 'The workspace' });
  await expect(workspace).toContainText('2048');
  await expect(workspace).toContainText('docker_image.base.image_id, which only Terraform knows');

  await output.getByLabel("The owner's groups").fill('staff, ml');
  await output.getByRole('radio', { name: '16 cores' }).check();
  await expect(workspace).toContainText('8192');
  await output.getByRole('spinbutton', { name: 'Memory' }).fill('65');
  await expect(output.getByRole('alert')).toHaveText('Enter 64 or less.');
  await studio.expectAccessible();

  await output.getByRole('combobox', { name: 'Preset' }).selectOption('Small');
  await expect(output.getByRole('radio', { name: '2 cores' })).toBeDisabled();
  await expect(output.getByRole('spinbutton', { name: 'Memory' })).toHaveCount(0);
  await expect(workspace).toContainText('2048');
});
