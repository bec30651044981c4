import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export type ModuleFiles = Record<string, string | Uint8Array>;

export interface TofuRun {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Each provider's source, and the folder that it is installed in. */
const providerSets = {
  usual: { 'hashicorp/aws': '.tools', 'kreuzwerker/docker': '.tools', 'hashicorp/kubernetes': '.tools' },
  clouds: {
    'hashicorp/aws': '.tools',
    'hashicorp/google': '.tools/clouds',
    'hashicorp/azurerm': '.tools/clouds',
  },
};

type ProviderSet = keyof typeof providerSets;

/** Points OpenTofu at the installed providers, and gives it nowhere to download others from. */
function cliConfiguration(emptyMirror: string, set: ProviderSet): string {
  const overrides = Object.entries(providerSets[set]).map(([source, prefix]) => {
    const path = `../../${prefix}/plugins/registry.terraform.io/hashicorp/${basename(source)}`;
    const versions = fileURLToPath(new URL(path, import.meta.url));
    const [version = ''] = readdirSync(versions);
    const [platform = ''] = readdirSync(join(versions, version));
    return `"${source}" = ${JSON.stringify(join(versions, version, platform))}`;
  });
  return `provider_installation {
    dev_overrides {\n${overrides.join('\n')}\n}
    filesystem_mirror { path = ${JSON.stringify(emptyMirror)} }
  }`;
}

/** A temporary module. Without `providers`, OpenTofu has only its built-in one, and starts faster. */
export function createModule(files: ModuleFiles, { providers }: { providers?: boolean | ProviderSet } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'kindling-tofu-'));
  const folder = join(root, 'module');
  const mirror = join(root, 'mirror');
  const configuration = join(root, 'tofurc');
  mkdirSync(folder);
  mkdirSync(mirror);
  const offline = `provider_installation {\nfilesystem_mirror { path = ${JSON.stringify(mirror)} }\n}`;
  writeFileSync(
    configuration,
    providers ? cliConfiguration(mirror, providers === true ? 'usual' : providers) : offline,
  );
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return {
    folder,
    env: { ...process.env, TF_CLI_CONFIG_FILE: configuration, TF_IN_AUTOMATION: '1', TF_INPUT: '0' },
    remove: () => rmSync(root, { recursive: true, force: true }),
  };
}

/** Runs `use` with a function that runs OpenTofu in a temporary module of these files. */
export function inModule<Result>(
  files: ModuleFiles,
  use: (tofu: (...args: string[]) => TofuRun, folder: string) => Result,
  options: { providers?: boolean | ProviderSet } = {},
): Result {
  const { folder, env, remove } = createModule(files, options);
  const tofu = (...args: string[]): TofuRun => {
    const run = spawnSync('tofu', args, { cwd: folder, env, encoding: 'utf8', maxBuffer: 2 ** 28 });
    if (run.error) throw new Error(`Can't run tofu, which must be on PATH: ${run.error.message}`);
    return run;
  };
  try {
    return use(tofu, folder);
  } finally {
    remove();
  }
}

/** What `tofu fmt -check` would change or can't read; empty when it leaves every file alone. */
export function formatProblems(files: ModuleFiles): string {
  return inModule(files, (tofu) => {
    const { status, stdout, stderr } = tofu('fmt', '-check', '-diff', '-recursive', '-no-color');
    return status === 0 ? '' : `exit ${status}\n${stdout}${stderr}`;
  });
}

/** The errors of `tofu validate`, with a set of real providers at hand. */
export function validationErrors(files: ModuleFiles, providers: ProviderSet = 'usual'): string[] {
  const { stdout, stderr } = inModule(files, (tofu) => tofu('validate', '-json'), { providers });
  if (!stdout.startsWith('{')) return [stdout + stderr];
  const { diagnostics } = JSON.parse(stdout) as {
    diagnostics: { severity: string; summary: string; detail: string }[];
  };
  return diagnostics
    .filter(({ severity }) => severity === 'error')
    .map(({ summary, detail }) => `${summary}: ${detail}`);
}

/** The values of some expressions, in one run, inside a module of `files` that needs no provider. */
export function evaluate(expressions: readonly string[], files: ModuleFiles = {}): unknown[] {
  const output = `output "evaluated" {\n  value = [\n${expressions.join('\n,\n')}\n]\n}\n`;
  return inModule({ ...files, 'evaluated.tf': output }, (tofu) => {
    const { status, stderr } = tofu('apply', '-auto-approve', '-no-color');
    if (status !== 0) throw new Error(`tofu apply failed:\n${stderr}`);
    return JSON.parse(tofu('output', '-json', 'evaluated').stdout);
  });
}
