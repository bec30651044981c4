import { type AddCommand, runProgram } from './program.ts';

/** A command loads only its own code, so that a quick one starts quickly. */
const commands = new Map<string, () => Promise<AddCommand>>([
  ['serve', async () => (await import('./serve.ts')).addServeCommand],
  ['new', async () => (await import('./new.ts')).addNewCommand],
  ['render', async () => (await import('./render.ts')).addRenderCommand],
  ['import', async () => (await import('./import.ts')).addImportCommand],
  ['upgrade', async () => (await import('./upgrade.ts')).addUpgradeCommand],
  ['check', async () => (await import('./check.ts')).addCheckCommand],
  ['ignition', async () => (await import('./ignition.ts')).addIgnitionCommand],
  ['install', async () => (await import('./install.ts')).addInstallCommand],
]);

const asked = commands.get(process.argv[2] ?? '');
Promise.all((asked ? [asked] : [...commands.values()]).map((load) => load())).then(runProgram);
