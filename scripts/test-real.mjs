import { execFileSync } from 'node:child_process';
import { delimiter } from 'node:path';
import { buildIfStale } from './build.mjs';
import { installCondaPackages, installDebianPackages, unpackDebianPackages } from './install-programs.mjs';
import { run } from './run.mjs';

buildIfStale();
installDebianPackages({
  shellcheck: 'shellcheck',
  'ignition-validate': 'ignition',
  systemctl: 'systemd',
  sshd: 'openssh-server',
  ssh: 'openssh-client',
  curl: 'curl',
  python3: 'python3',
  xorriso: 'xorriso',
  'systemd-analyze': 'systemd',
  'qemu-system-x86_64': 'qemu-system-x86',
  'qemu-img': 'qemu-utils',
  busybox: 'busybox-static',
  'firefox-esr': 'firefox-esr',
  WebKitWebDriver: 'webkit2gtk-driver',
  Xvfb: 'xvfb',
  // For the libraries of nmcli.
  gio: 'libglib2.0-bin',
});
const programs = installCondaPackages('.tools', [
  'opentofu',
  'kubernetes-server',
  'kubernetes-client',
  'etcd',
  'terraform-provider-kubernetes',
  'terraform-provider-docker',
  'terraform-provider-aws',
]);
process.env.PATH = programs + delimiter + process.env.PATH;
installCondaPackages('.tools/terraform-0.11', ['terraform=0.11.14', 'terraform-provider-template=2.2.0']);
installCondaPackages(
  '.tools/clouds',
  ['terraform-provider-google', 'terraform-provider-azurerm'],
  '--no-deps',
);
installCondaPackages('.tools/geckodriver', ['geckodriver'], '--no-deps');
installCondaPackages('.tools/podman', ['podman'], '--no-deps');
unpackDebianPackages('.tools/network-manager', ['network-manager', 'libnm0', 'libreadline8']);
// A kernel for the QEMU guest. Its package's name has the version in it.
const [kernel] = /linux-image-\d\S+/.exec(execFileSync('apt-cache', ['depends', 'linux-image-amd64']));
unpackDebianPackages('.tools/linux', [kernel]);
// Unpacked, since installing it would have it run at this machine's next boot.
const pythonLibraries =
  `yaml jsonschema attr pyrsistent jinja2 markupsafe requests urllib3 idna certifi chardet
  charset-normalizer six configobj jsonpatch json-pointer`.split(/\s+/);
unpackDebianPackages('.tools/cloud-init', [
  'cloud-init',
  ...pythonLibraries.map((name) => `python3-${name}`),
]);
unpackDebianPackages('.tools/netplan', ['libnetplan0', 'libyaml-0-2']);
run('npx', 'vitest', 'run', '--project', 'real', ...process.argv.slice(2));
