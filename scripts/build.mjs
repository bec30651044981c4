import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './run.mjs';

export function installDependencies() {
  if (changedAt('package-lock.json') <= changedAt('node_modules/.package-lock.json')) return;
  // The build that follows makes the `prepare` script's own build needless.
  run('npm', 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund');
}

export function buildIfStale() {
  installDependencies();
  const inputs = [
    'src',
    'public',
    'index.html',
    'vite.config.ts',
    'vite.node.config.ts',
    'vite.licences.ts',
    'package-lock.json',
  ];
  const outputs = ['dist/app/index.html', 'dist/node/commands/main.cjs', 'dist/types/index.d.ts'];
  if (Math.max(...inputs.map(changedAt)) > Math.min(...outputs.map(changedAt))) run('npm', 'run', 'build');
}

/** When a file, or anything in a folder, last changed; 0 for one that isn't there. */
function changedAt(name) {
  const path = join(root, name);
  if (!existsSync(path)) return 0;
  const inside = statSync(path).isDirectory() ? readdirSync(path, { recursive: true }) : [];
  return Math.max(...['', ...inside].map((entry) => statSync(join(path, entry)).mtimeMs));
}
