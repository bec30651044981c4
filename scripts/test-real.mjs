import { delimiter } from 'node:path';
import { installDependencies } from './build.mjs';
import { installCondaPackages, installDebianPackages, unpackDebianPackages } from './install-programs.mjs';
import { run } from './run.mjs';

installDependencies();
installDebianPackages({
  shellcheck: 'shellcheck',
  'ignition-validate': 'ignition',
  systemctl: 'systemd',
  sshd: 'openssh-server',
  ssh: 'openssh-client',
  curl: 'curl',
  'systemd-analyze': 'systemd',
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
installCondaPackages('.tools/podman', ['podman'], '--no-deps');
unpackDebianPackages('.tools/network-manager', ['network-manager', 'libnm0', 'libreadline8']);
run('npx', 'vitest', 'run', '--project', 'real', ...process.argv.slice(2));
