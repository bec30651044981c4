import { expect, test } from './support/studio.ts';

const publicKey = `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI${'A'.repeat(43)} core@example.com`;
const config = `variant: fcos
version: 1.5.0
passwd:
  users:
    - name: core
      ssh_authorized_keys: [${publicKey}]
    - name: backup
      shell: /sbin/nologin
storage:
  disks:
    - device: /dev/disk/by-id/coreos-boot-disk
      partitions:
        - {number: 4, label: root, size_mib: 10240, resize: true}
        - {label: var}
    - device: /dev/sdb
      wipe_table: true
      partitions:
        - {label: swap, size_mib: 4096}
        - {label: data}
  luks:
    - {name: data, device: /dev/disk/by-partlabel/data, wipe_volume: true}
  filesystems:
    - {device: /dev/disk/by-partlabel/var, format: xfs, path: /var, with_mount_unit: true}
    - {device: /dev/disk/by-partlabel/swap, format: swap, with_mount_unit: true}
    - {device: /dev/mapper/data, format: xfs, path: /var/data, wipe_filesystem: true, with_mount_unit: true}
  files:
    - path: /etc/chrony.conf
      contents:
        inline: server 192.0.2.1
    - path: /etc/hosts
      append:
        - inline: 192.0.2.2 db
    - path: /etc/sysconfig/iptables
      mode: 0640
    - path: /etc/containers/systemd/data.volume
      contents:
        inline: '[Volume]'
    - path: /etc/containers/systemd/web.container
      contents:
        inline: |
          [Container]
          Image=docker.io/library/nginx:1
          Volume=data.volume:/data
          [Install]
          WantedBy=multi-user.target
systemd:
  units:
    - {name: zincati.service, mask: true}
`;

test('a boot that stops says so everywhere, and its fix gives the machine', async ({ studio }) => {
  const { page, output, problems } = studio;
  await page.goto(studio.url);
  await page.getByRole('button', { name: 'Import your files' }).click();
  await studio.choose(() => page.getByRole('button', { name: /^Choose files/ }).click(), 'edge.bu', config);
  await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click();
  await studio.ready();

  await expect(problems).toHaveCount(1);
  await expect(problems).toContainText('Boot stops');
  await output.getByRole('tab', { name: 'Machine' }).click();
  const steps = output.getByRole('region', { name: 'First boot' });
  await expect(steps.locator('[aria-current]')).toHaveText('Files');
  await studio.expectAccessible();

  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText(/The boot stops.*\/etc\/chrony.conf/);
  await page.keyboard.press('Escape');

  await problems.getByRole('button', { name: /chrony/ }).click();
  await expect(studio.form.locator('.field-problem')).toContainText('Boot stops');
  await studio.form.getByRole('button', { name: 'Overwrite it' }).click();
  await expect(problems).toHaveCount(0);

  await output.getByRole('tab', { name: 'Machine' }).click();
  await expect(steps).toContainText('Ignition gets through');
  const row = (region: string, name: RegExp) =>
    output.getByRole('region', { name: region }).getByRole('button', { name });
  await expect(output.getByRole('heading', { name: /^Disks/ })).toContainText('wipes /dev/sdb');
  await expect(row('Disks', /^4 root/)).toContainText('10 GiB · resized');
  await expect(row('Files', /^\/etc\/chrony.conf/)).toContainText('replaced');
  await expect(row('Files', /^\/etc\/hosts/)).toContainText('appended to');
  await expect(row('Files', /^\/etc\/sysconfig\/iptables/)).toContainText('mode only');
  await expect(output.getByRole('heading', { name: /^Users/ })).toHaveText('Users core can log in');
  await expect(row('Units', /^data-volume.service/)).toContainText('Needed by web.service');
  await row('Disks', /^2 data/).click();
  await expect(studio.field('config/storage/disks/1/partitions/1/label')).toBeInViewport();
});

test("a cloud-config's unit is shown as failing, until its slip is fixed", async ({ studio }) => {
  const content = '[Unit]\nRequires=dokcer.service\n[Service]\nExecStart=/usr/bin/true\n';
  const values = {
    ssh_authorized_keys: [publicKey],
    units: [{ name: 'a.service', command: 'start', content }],
  };
  await studio.openProject([{ kind: 'cloud-config', name: 'a', target: 'cloudinit', values }]);
  await studio.output.getByRole('tab', { name: 'Machine' }).click();
  const row = studio.output
    .getByRole('region', { name: 'Units' })
    .getByRole('button', { name: /^a.service/ });
  await expect(row).toContainText('failing');
  await studio.problems.getByRole('button', { name: 'Change it to docker.service' }).click();
  await expect(row).toContainText(/at boot.*Started by coreos-cloudinit/);
});
