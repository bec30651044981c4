import { buildIfStale } from './build.mjs';
import { installDebianPackages } from './install-programs.mjs';
import { run } from './run.mjs';

buildIfStale();
installDebianPackages({
  ...(!process.env.KINDLING_BROWSER && { 'chromium-headless-shell': 'chromium-headless-shell' }),
  sshd: 'openssh-server',
  ssh: 'openssh-client',
  curl: 'curl',
  lsblk: 'util-linux',
  systemctl: 'systemd',
  git: 'git',
  prlimit: 'util-linux',
});
for (const script of ['lint', 'types', 'test:unit', 'test:browser']) run('npm', 'run', script);
