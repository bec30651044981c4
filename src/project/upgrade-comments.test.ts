import { expect, test } from 'vitest';
import { toBytes } from '../formats/bytes.ts';
import { importFiles } from './import.ts';
import { renderResource } from './render.ts';
import { projectWith } from './testing/edit.ts';
import { upgradeInProject } from './upgrade.ts';

function upgrade(files) {
  const [{ resource }] = importFiles(
    Object.entries(files).map(([path, text]) => ({ path, bytes: toBytes(text) })),
  ).imported;
  const upgraded = upgradeInProject(projectWith(resource), 1);
  const rendering = renderResource(upgraded.resource);
  expect(rendering.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  const lost = upgraded.notes.map(({ what }) => what).filter((what) => what.startsWith('The comment'));
  return { text: rendering.files[0].text, lost };
}

test("a cloud-config's comments go with what they were about, or are listed", () => {
  const { text, lost } = upgrade({
    'user-data.yaml': `#cloud-config
# The east cluster
hostname: east-1 # From the inventory
ssh_authorized_keys:
  # Deploy key
  - ssh-ed25519 AAAA
coreos:
  fleet:
    # For the scheduler
    metadata: role=a
  update:
    reboot-strategy: "off" # Ops reboots by hand
  units:
    - name: app.service
      # Needs the database
      command: start
`,
  });
  expect(text).toMatch(/^# The east cluster\nvariant: flatcar\n/);
  expect(text).toMatch(/# From the inventory\n +- path: \/etc\/hostname/);
  expect(text).toMatch(/# Deploy key\n +- ssh-ed25519/);
  expect(text).toMatch(/# Ops reboots by hand\n +- path: \/etc\/flatcar\/update.conf/);
  expect(text).toMatch(/# Needs the database\n +enabled: true/);
  expect(lost).toEqual(['The comment "# For the scheduler" (user-data.yaml:9)']);
});

test.each([
  ['patched', ''],
  ['written anew', 'colour: blue\n'],
])('so do those of a Container Linux Config that is %s', (_, unknown) => {
  const { text, lost } = upgrade({
    'worker.yaml': `systemd:
  units:
    - name: app.service # Ours
      enabled: true
etcd:
  # Short, for the dashboard
  name: a
networkd:
  units:
    # For the firewall
    - name: 10-eth.network
      contents: "[Match]"
${unknown}`,
  });
  expect(text.match(/# Ours/g)).toHaveLength(1);
  expect(text).toMatch(/# Short, for the dashboard\n +- name: etcd-member.service/);
  expect(text).toMatch(/# For the firewall\n +- path: \/etc\/systemd\/network\/10-eth.network/);
  expect(lost).toEqual([]);
});

test('a comment in a module call, which is written anew, is listed', () => {
  const source = 'github.com/jwaldrip/terraform-coreos-user-data';
  const { lost } = upgrade({
    'main.tf': `module "user_data" {\n  source = "${source}"\n  # For the docs team\n  fleet_metadata = "a=b"\n}\n`,
  });
  expect(lost).toEqual(['The comment "# For the docs team"']);
});
