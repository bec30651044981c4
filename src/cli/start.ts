#!/usr/bin/env node
import { readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Script } from 'node:vm';
import { cacheFolder } from '../disk/cache-folder.ts';

/*
 * Runs the commands' bundle from V8's compiled code, which an earlier run left in the user's cache. Compiling
 * would otherwise take longer than most commands. Node 22 has `enableCompileCache` for this; Node 20 doesn't.
 */

// Compiled code holds only the functions that have run, so each command has its own.
const command = /^[a-z]+$/.exec(process.argv[2] ?? '')?.[0] ?? 'help';
const bundle = join(__dirname, command === 'ignition' ? 'ignition' : 'commands');
const cache = join(cacheFolder(), 'code', `${process.version}-${process.arch}`, command);

// Node 20 optimizes so early that a check of 200 configs spent as long in its compiler as at work.
if (command !== 'ignition' && process.version.startsWith('v20.'))
  process.getBuiltinModule('node:v8').setFlagsFromString('--interrupt-budget=600000');

const modules = new Map<string, { exports: object }>();
const uncached = new Map<string, () => Uint8Array>();

/** Commander asks for this, and with it Node's whole network stack, for a feature that Kindling doesn't use. */
const childProcessOnDemand = new Proxy({}, { get: (_, name) => require('node:child_process')[name] });

function load(name: string): unknown {
  const known = modules.get(name);
  if (known) return known.exports;
  const module = { exports: {} };
  modules.set(name, module);

  const filename = join(bundle, name);
  const source = readFileSync(filename);
  const cachedData = compiledCode(name, source);
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
  const script = new Script(wrapped, { filename, cachedData });
  if (!cachedData || script.cachedDataRejected)
    uncached.set(name, () => Buffer.concat([source, script.createCachedData()]));
  script.runInThisContext()(module.exports, requireInBundle, module, filename, bundle);
  return module.exports;
}

function requireInBundle(specifier: string): unknown {
  if (specifier.startsWith('./')) return load(basename(specifier));
  return specifier === 'node:child_process' ? childProcessOnDemand : require(specifier);
}

/** V8 checks only the length of the source, so an entry starts with all of it. Another user's is never run. */
function compiledCode(name: string, source: Buffer): Buffer | undefined {
  try {
    if (process.geteuid && statSync(join(cache, name)).uid !== process.geteuid()) return undefined;
    const entry = readFileSync(join(cache, name));
    return source.equals(entry.subarray(0, source.length)) ? entry.subarray(source.length) : undefined;
  } catch {
    return undefined;
  }
}

async function saveCompiledCode(): Promise<void> {
  const { writeAtomically } = await import('../disk/write.ts');
  for (const [name, entry] of uncached)
    await writeAtomically(join(cache, name), entry(), { mode: 0o600 }).catch(() => {});
}

process.once('beforeExit', async (status) => {
  const didItsWork = status !== 2 && !process.argv.some((word) => word === '-h' || word === '--help');
  if (uncached.size > 0 && didItsWork) await saveCompiledCode();
  // All is written by now. Left to itself, Node would go on to take its heap apart.
  process.exit();
});

load('main.cjs');
