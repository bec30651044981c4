import { folderOf } from '../../formats/file-path.ts';
import { blocksOf } from '../../formats/hcl/module.ts';
import { moduleIn, repoOf } from '../../formats/terraform/repo.ts';
import { butaneSourceOf, mergedPathsIn } from '../../renderers/ignition/resource/local-paths.ts';
import { derivedFileNames } from '../../renderers/ignition/resource/parts.ts';
import { platformScripts } from '../../renderers/ignition/runs-on/derive.ts';
import { ignitionFleet } from '../../renderers/ignition/runs-on/fleet.ts';
import { isRunsOnFile } from '../../renderers/runs-on/fleet.ts';
import { prefixOf } from '../../schemas/ignition/local-files.ts';
import type { IgnitionValues } from '../../schemas/ignition/resource.ts';
import { runsOn } from '../../schemas/ignition/runs-on.ts';
import type { Importer, InputFile } from '../importer.ts';
import { inputsOf, type Outcome, searchResultOf } from '../outcome.ts';
import { exportedScripts, type Platforms, withPlatform } from '../runs-on.ts';
import { followCtConfig } from './resource/ct-config.ts';
import { dialectOf } from './resource/dialect.ts';
import { evaluateCtConfig } from './resource/evaluate.ts';
import { fromTerraform } from './resource/from-terraform.ts';
import { readIgnitionJson } from './resource/ignition-json.ts';
import { readLoose } from './resource/loose.ts';
import { readMachineConfigs } from './resource/machine-config.ts';
import { ownBlocks } from './resource/own-blocks.ts';
import { reread, startOf } from './resource/reread.ts';
import { chooseTarget } from './resource/target.ts';
import { sign } from './sign.ts';

const platforms: Platforms<IgnitionValues> = { kind: 'ignition', field: runsOn, fleetOf: ignitionFleet };

export const ignitionImporter: Importer<IgnitionValues> = {
  sign,
  find(files, editing) {
    if (editing) return searchResultOf([withPlatform(platforms, reread(files, editing), files, editing)]);
    const folders = files.filter(declaresCtConfig).map(({ path }) => folderOf(path));
    const inModules = [...new Set(folders)].flatMap((folder) => readCtConfigs(folder, files));
    const taken = new Set(inModules.flatMap(pathsOf));
    const loose = files
      .filter(
        ({ path, text }) =>
          text !== undefined && !taken.has(path) && !path.endsWith('.tf') && !isRunsOnFile(path),
      )
      .flatMap((file) => readMachineConfigs(file) ?? readIgnitionJson(file) ?? readLoose(file, files) ?? []);
    const outcomes = [...inModules, ...loose].map((outcome) =>
      withOwnOutput(withPlatform(platforms, outcome, files), files),
    );
    const bases = basesAmong(outcomes, files);
    // A config that another one embeds, or that was made from another one, is no resource of its own. A base is.
    const covered = new Set(
      searchResultOf(outcomes).found.flatMap(({ root, sources, absorbed = [] }) =>
        sources.length > 0 ? absorbed.flatMap((path) => (bases.has(root + path) ? [] : root + path)) : [],
      ),
    );
    return searchResultOf(outcomes.filter((outcome) => !covered.has(pathsOf(outcome)[0] ?? '')));
  },
  startOf,
  evaluate: evaluateCtConfig,
  ownBlocks,
};

/** The Butane files that some config merges, or whose output it does. */
function basesAmong(outcomes: readonly Outcome<IgnitionValues>[], files: readonly InputFile[]): Set<string> {
  const bases = searchResultOf(outcomes).found.flatMap(({ root, sources, values }) => {
    const texts = sources.map((path) => repoOf(files).file(root + path)?.text ?? '');
    const merged = [...texts, ...(values.localFiles ?? []).map(({ text = '' }) => text)].flatMap(
      mergedPathsIn,
    );
    return merged
      .filter((path) => /\.(ign|bu)$/.test(path))
      .map((path) => root + prefixOf(values) + (butaneSourceOf(path) ?? path));
  });
  return new Set(bases);
}

/** Output that was exported beside its source is made anew, rather than brought along to go stale. */
function withOwnOutput(
  outcome: Outcome<IgnitionValues>,
  files: readonly InputFile[],
): Outcome<IgnitionValues> {
  if (outcome.failure) return outcome;
  const { name, target, values, root, absorbed = [] } = outcome.found;
  const resource = { kind: 'ignition', name, target, values } as const;
  const scripts = exportedScripts(platformScripts(ignitionFleet(resource)), files, root);
  const derived = [...derivedFileNames(resource), ...scripts];
  const output = derived.filter((path) => repoOf(files).file(root + path));
  // No source says how Butane was run, but its output does, and other bytes could replace a machine.
  const isPretty =
    (target === 'butane' || values.terraform?.omit) &&
    output.some(
      (path) => path.endsWith('.ign') && /^\{\r?\n/.test(repoOf(files).file(root + path)?.text ?? ''),
    );
  const found = { ...outcome.found, absorbed: [...new Set([...absorbed, ...output])] };
  return { found: isPretty ? { ...found, values: { ...values, pretty_print: true } } : found };
}

function declaresCtConfig({ path, text = '' }: InputFile): boolean {
  return path.endsWith('.tf') && /^\uFEFF?\s*data\s+"?ct_config\b/m.test(text);
}

function readCtConfigs(folder: string, files: readonly InputFile[]): Outcome<IgnitionValues>[] {
  const module = moduleIn(files, folder);
  if (module.failures.length > 0) return module.failures.map((failure) => ({ failure }));
  return blocksOf(module, 'data', 'ct_config').flatMap((block): Outcome<IgnitionValues>[] => {
    const configs = followCtConfig(block, module, files);
    if (!Array.isArray(configs)) return [{ failure: configs }];
    return configs.map((config) =>
      fromTerraform(config, chooseTarget(module, block, dialectOf(config.main.text)), files),
    );
  });
}

/** The files that a resource was read from, or the one that failed to be read. */
function pathsOf(outcome: Outcome<IgnitionValues>): string[] {
  return outcome.failure ? [outcome.failure.file ?? ''] : inputsOf(outcome.found);
}
