import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { exportedFiles } from '../src/project/export.ts';
import { renderResource } from '../src/project/render.ts';
import { cloudInitOn, resourceOn, textsOf } from '../src/project/testing/platforms.ts';
import { scriptedIds } from '../src/schemas/ignition/runs-on.ts';
import { cloudIds } from '../src/schemas/runs-on.ts';
import { configInGuest } from './support/guest.ts';
import { shellcheck } from './support/shellcheck.ts';
import { formatProblems, validationErrors } from './support/tofu.ts';

const shapes = ['flatcar', 'fcos'].flatMap((system) => [
  { system, name: `${system}-one` },
  { system, name: `${system}-two`, nodes: ['a', 'b'] },
]);

/** The resource's export in a scratch folder. Each of `programs` is a stand-in there: a line of shell, by its name. */
function exported(resource, programs = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'kindling runs,on-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const write = (path, contents, mode = 0o755) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents, { mode });
  };
  for (const { path, bytes, executable } of exportedFiles('', renderResource(resource).files))
    write(path, bytes, executable ? 0o755 : 0o644);
  // No script may download anything here.
  const standIns = { curl: 'exit 9', podman: 'exit 9', 'coreos-installer': 'exit 9', ...programs };
  for (const [name, code] of Object.entries(standIns))
    write(`bin/${name}`, `#!/bin/bash\nprintf '%s\\0' "$@" >"$(dirname "$0")/${name}.args"\n${code}\n`);
  const env = { PATH: `${folder}/bin:${process.env.PATH}` };
  return {
    folder,
    write,
    run: (script, ...args) => spawnSync(join(folder, script), args, { cwd: tmpdir(), env, encoding: 'utf8' }),
    argumentsOf: (name) =>
      readFileSync(join(folder, `bin/${name}.args`), 'utf8')
        .split('\0')
        .slice(0, -1),
  };
}

it.each([...scriptedIds, 'azure', 'hetzner', 'proxmox'])('shellcheck passes the scripts for %s', (id) => {
  const scripts = shapes
    .flatMap((shape) => Object.entries(textsOf(resourceOn({ [id]: {} }, shape))))
    .filter(([path]) => path.endsWith('.sh'));
  expect(scripts.length).toBeGreaterThan(1);
  for (const [, text] of scripts) expect(shellcheck(text)).toBe('');
});

const cloudInitShapes = (id, settings = {}) =>
  ['ubuntu', 'debian'].flatMap((image) => [
    cloudInitOn({ [id]: settings, image }, { name: `${image}-one`, omit: image === 'debian' }),
    cloudInitOn(
      { [id]: settings, image },
      { name: `${image}-two`, nodes: ['a', 'b'], omit: image === 'debian' },
    ),
  ]);

it.each(['qemu', 'seed'])("shellcheck passes cloud-init's script for %s", (id) => {
  for (const resource of cloudInitShapes(id)) expect(shellcheck(textsOf(resource)[`${id}.sh`])).toBe('');
});

describe('Terraform', () => {
  it('tofu fmt leaves every cloud alone', () => {
    const files = cloudIds.flatMap((id) =>
      shapes.flatMap((shape) =>
        ['butane', 'ct-0.14'].flatMap((target) =>
          Object.entries(textsOf(resourceOn({ [id]: {} }, { ...shape, target })))
            .filter(([path]) => path.endsWith('.tf'))
            .map(([path, text]) => [`${id}-${shape.name}-${target}/${path}`, text]),
        ),
      ),
    );
    const ofCloudInit = cloudIds.flatMap((id) =>
      cloudInitShapes(id).map((resource) => [
        `${id}-${resource.name}/runs-on.tf`,
        textsOf(resource)['runs-on.tf'],
      ]),
    );
    expect(formatProblems(Object.fromEntries([...files, ...ofCloudInit]))).toBe('');
  });

  it.each([
    ['aws', 'instance_type'],
    ['google', 'machine_type'],
    ['azure', 'admin_username'],
  ])(
    'the real provider accepts the code for %s, and refuses a misspelling',
    { timeout: 240_000 },
    (id, argument) => {
      // One module holds them all, since starting the provider is what takes the time.
      const all = [
        ...shapes.map((shape) => resourceOn({ [id]: { ports: [80] } }, shape)),
        ...cloudInitShapes(id, { ports: [80] }),
      ].map(textsOf);
      const code = all.flatMap((texts) => [texts['runs-on.tf'], texts['main.tf'] ?? '']).join('\n');
      const misspelt = all[0]['runs-on.tf'].match(
        new RegExp(`^resource[^}]*?\\n  ${argument} .*?^\\}`, 'ms'),
      )[0];
      const canary = misspelt.replace(/"flatcar-one" \{/, '"canary" {\n  misspelt = true');
      const errors = validationErrors(
        {
          ...Object.assign({}, ...all),
          'main.tf': '',
          'cloud-config.yaml': '#cloud-config',
          'runs-on.tf': `${code}\n${canary}\n`,
        },
        'clouds',
      );
      expect(errors).toEqual([expect.stringContaining('"misspelt" is not expected')]);
    },
  );
});

describe("the QEMU script's arguments bring a node's config to Ignition in a guest", () => {
  // Only Flatcar's own build of Ignition knows its key, so Debian's is pointed at it.
  const flatcarKey = '/sys/firmware/qemu_fw_cfg/by_name/opt/org.flatcar-linux/config/raw';
  it.each([
    ['fcos', 'images/fedora-coreos-stable/qemu.qcow2', 'ignition -platform qemu'],
    [
      'flatcar',
      'images/flatcar-stable/flatcar_production_qemu_image.img',
      `IGNITION_CONFIG_FILE=${flatcarKey} ignition -platform file`,
    ],
  ])('%s', { timeout: 240_000 }, (system, image, fetch) => {
    const resource = resourceOn({ qemu: { memory: 512, cpus: 1 } }, { system, nodes: ['a', 'b'] });
    const { folder, write, run, argumentsOf } = exported(resource, { 'qemu-system-x86_64': '' });
    write(image, '');
    execFileSync('qemu-img', ['create', '-q', '-f', 'qcow2', image, '1M'], { cwd: folder });
    expect(run('qemu.sh', 'b')).toMatchObject({ status: 0, stdout: expect.stringContaining('ssh -p 2223') });
    const args = argumentsOf('qemu-system-x86_64');
    expect(args).toContain('user,model=virtio,hostfwd=tcp:127.0.0.1:2223-:22');
    expect(configInGuest(args, folder, fetch).storage.files).toMatchObject([
      { path: '/etc/hostname', contents: { source: 'data:,b' } },
    ]);
  });
});

describe('with stand-ins for the programs that they call', () => {
  const installer = `if [[ $1 == download ]]; then
  if [[ $* == *pxe ]]; then touch "$7"/live-{kernel,initramfs.img,rootfs.img}{,.sig}; else touch "$7"/live.iso{,.sig}; fi
fi`;

  it('a script names the nodes when it is given none', () => {
    const { run } = exported(resourceOn({ install: {} }, { nodes: ['a', 'b'] }));
    expect(run('install-to-disk.sh')).toMatchObject({ status: 2, stderr: 'Name a node first: a, b\n' });
  });

  it("the user's text reaches the installer as one word", () => {
    const disk = `/dev/a b'"$(touch ran)`;
    const resource = resourceOn({ iso: { disk } }, { system: 'fcos' });
    const { folder, run, argumentsOf } = exported(resource, { 'coreos-installer': installer });
    expect(run('iso.sh').status).toBe(0);
    expect(argumentsOf('coreos-installer').slice(0, 4)).toEqual(['iso', 'customize', '--dest-device', disk]);
    expect(existsSync(join(folder, 'ran'))).toBe(false);
  });

  it('the iPXE folder has all that a boot script asks for', () => {
    const resource = resourceOn({ ipxe: { url: 'http://192.0.2.1' } }, { system: 'fcos', nodes: ['a'] });
    const { folder, run } = exported(resource, { 'coreos-installer': installer });
    expect(run('ipxe.sh').status).toBe(0);
    const asked = readFileSync(join(folder, 'netboot/a.ipxe'), 'utf8').match(/(?<=\$\{base\}\/)\S+/g);
    expect(asked).toHaveLength(4);
    expect(asked.filter((path) => !existsSync(join(folder, 'netboot', path)))).toEqual([]);
  });

  it('a download that fails leaves no image behind, and boots nothing', () => {
    const { folder, run } = exported(resourceOn({ qemu: {} }), { 'qemu-system-x86_64': '' });
    expect(run('qemu.sh').status).toBe(9);
    expect(readdirSync(join(folder, 'images/flatcar-stable'))).toEqual([]);
  });
});

describe("cloud-init's seed", () => {
  const nodes = ['a', 'b'];
  function expectSeedOfB(folder, iso, resource) {
    const words = ['-osirrox', 'on', '-indev', iso, '-pvd_info', '-extract', '/', 'seed'];
    expect(execFileSync('xorriso', words, { cwd: folder, encoding: 'utf8', stdio: 'pipe' })).toMatch(
      /Volume Id +: CIDATA/,
    );
    const [texts, inSeed] = [textsOf(resource), (name) => readFileSync(join(folder, 'seed', name), 'utf8')];
    expect(inSeed('user-data')).toBe(texts['rendered/cloud-config.b.yaml']);
    expect(inSeed('network-config')).toBe(texts['rendered/network-config.b.yaml']);
    expect(inSeed('meta-data')).toMatch(/^instance-id: "b-\d+"\n$/);
  }

  it("holds each node's user data and network config", () => {
    const resource = cloudInitOn({ seed: {} }, { nodes });
    const { folder, run } = exported(resource);
    expect(run('seed.sh').stdout).toBe('a-seed.iso\nb-seed.iso\n');
    expectSeedOfB(folder, 'b-seed.iso', resource);
  });

  it('reaches QEMU, with an image that has the published checksum', () => {
    const resource = cloudInitOn({ qemu: {} }, { nodes });
    const { folder, write, run } = exported(resource, {
      curl: 'if [[ $* == *SUMS ]]; then cat sums; else cp published.img "$4"; fi',
      'qemu-system-x86_64': 'while [[ $1 != -cdrom ]]; do shift; done; cp "$2" given.iso',
    });
    execFileSync('qemu-img', ['create', '-q', '-f', 'qcow2', 'published.img', '1M'], { cwd: folder });
    write('sums', `${'0'.repeat(64)} *image\n`);
    expect(run('qemu.sh', 'b')).toMatchObject({ status: 1, stderr: expect.stringContaining('checksum') });
    write(
      'sums',
      `${createHash('sha256')
        .update(readFileSync(join(folder, 'published.img')))
        .digest('hex')} *image\n`,
    );
    expect(run('qemu.sh', 'b')).toMatchObject({ status: 0, stdout: expect.stringContaining('ssh -p 2223') });
    expectSeedOfB(folder, 'given.iso', resource);
  });
});
