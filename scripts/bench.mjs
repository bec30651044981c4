import { buildIfStale } from './build.mjs';
import { installDebianPackages } from './install-programs.mjs';
import { run } from './run.mjs';

const named = process.argv.slice(2);
buildIfStale();
installDebianPackages({
  ...(!process.env.KINDLING_BROWSER && { chromium: 'chromium' }),
  sshd: 'openssh-server',
  ssh: 'openssh-client',
});
for (const wanted of named.length > 0 ? named : ['typing', 'transpile', 'sharing', 'commands', 'ssh']) {
  // `typing:large` is one row of a benchmark.
  const [name, ...rows] = wanted.split(':');
  run('npx', 'tsx', `bench/${name}.ts`, ...rows);
}
