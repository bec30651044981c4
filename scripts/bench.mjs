import { buildIfStale } from './build.mjs';
import { run } from './run.mjs';

const named = process.argv.slice(2);
buildIfStale();
for (const name of named.length > 0 ? named : ['typing', 'transpile', 'sharing', 'commands', 'ssh'])
  run('npx', 'tsx', `bench/${name}.ts`);
