import { fileNameOf } from '../../formats/file-path.ts';
import {
  type CloudInit,
  configNameOf,
  networkFileOf,
  networkFilesFor,
} from '../../renderers/cloud-init/files.ts';
import { cloudInitFleet, platformScripts } from '../../renderers/cloud-init/runs-on.ts';
import { stemOf } from '../../renderers/templating/file-names.ts';
import { type CloudInitValues, cloudInitTarget, runsOn } from '../../schemas/cloud-init/definition.ts';
import { cloud } from '../../schemas/templating/clouds.ts';
import { wrappingOf } from '../../schemas/user-data.ts';
import { dialectByText, dialectOf } from '../dialect.ts';
import type { Found, Importer, InputFile } from '../importer.ts';
import { type Outcome, searchResultOf } from '../outcome.ts';
import { exportedScripts, type Platforms, runsOnStart, withPlatform } from '../runs-on.ts';
import { isTerraformFile } from '../signs.ts';
import { type Dialect, fromConfig, readersIn } from '../templating/from-config.ts';
import {
  evaluateReader,
  modulesWith,
  readerOf,
  rereadConfig,
  withDefaultLabel,
} from '../templating/readers.ts';
import { inArchive } from './archive.ts';
import { discoverInline, evaluateInline, mayHoldConfig, rereadInline } from './inline.ts';
import { withNetwork } from './network.ts';
import { readConfig } from './read-config.ts';

const dialect: Dialect<CloudInitValues> = {
  target: cloudInitTarget,
  clouds: cloud.control === 'select' ? cloud.options : [],
  read: readConfig,
  readBy: (values, { block, content }) => inArchive(values, block, content.code.node),
  describe(text) {
    const wrapping = wrappingOf(text);
    return wrapping
      ? `${wrapping} for cloud-init, which is kept as text and isn't checked`
      : 'a cloud-init config';
  },
};

const platforms: Platforms<CloudInitValues> = { kind: 'cloud-init', field: runsOn, fleetOf: cloudInitFleet };

export const cloudInitImporter: Importer<CloudInitValues> = {
  sign(path, text) {
    if (isTerraformFile(path)) return mayHoldConfig(text) ? {} : undefined;
    // One that could be either may yet turn out to be cloud-init's.
    const isConfig = ['cloud-init', 'either'].includes(dialectByText({ path, text }, false) ?? '');
    return isConfig ? { beside: networkFilesFor(fileNameOf(path)) } : undefined;
  },
  find: (files, editing) => searchResultOf(editing ? [reread(files, editing)] : discover(files)),
  evaluate: (resource, files, root) =>
    resource.values.inline
      ? evaluateInline(resource, files, root)
      : evaluateReader(resource, files, root, resource.values.network && networkFileOf(resource.values)),
  startOf: ({ file, text, template, terraform, network, inline, runsOn }) => ({
    file,
    inline,
    text: text === undefined ? undefined : '',
    template: template?.enabled ? { enabled: true } : undefined,
    terraform: terraform && { omit: terraform.omit, label: terraform.label, file: terraform.file },
    network: network && { file: network.file, text: network.text === undefined ? undefined : '' },
    runsOn: runsOnStart(runsOn),
  }),
};

function reread(files: readonly InputFile[], editing: CloudInit): Outcome<CloudInitValues> {
  if (editing.values.inline) return rereadInline(files, editing);
  const config = withDefaultLabel(rereadConfig(dialect, files, editing), editing);
  return withPlatform(platforms, withNetwork(config, files, editing), files, editing);
}

function discover(files: readonly InputFile[]): Outcome<CloudInitValues>[] {
  const configs = files.filter((file) => dialectOf(file, files.length === 1) === 'cloud-init');
  const readers =
    configs.length > 0 ? modulesWith(files, /file\(/).flatMap((module) => readersIn(module, files)) : [];
  const inFiles = configs.map(({ path, text = '' }) => {
    const config = fromConfig(dialect, path, text, readerOf(path, readers));
    return { path, outcome: withPlatform(platforms, withNetwork(config, files), files) };
  });
  const outputs = new Set<string>();
  const read = [...inFiles, ...discoverInline(files).map((outcome) => ({ path: '', outcome }))].map(
    ({ path, outcome }) => {
      if (outcome.failure) return { path, outcome };
      const absorbed = outputsOf(outcome.found, files);
      for (const output of absorbed) outputs.add(outcome.found.root + output);
      return { path, outcome: { found: { ...outcome.found, absorbed } } };
    },
  );
  return read.filter(({ path }) => !outputs.has(path)).map(({ outcome }) => outcome);
}

/** What an earlier export derived. It is made again, not imported. */
function outputsOf(found: Found<CloudInitValues>, files: readonly InputFile[]): string[] {
  const { root, values } = found;
  const sources = [configNameOf(values), ...(values.network ? [networkFileOf(values)] : [])];
  const starts = values.template ? sources.map((source) => `${root}rendered/${stemOf(source)}.`) : [];
  const scripts = platformScripts(cloudInitFleet({ kind: 'cloud-init', ...found }));
  return [
    ...files.flatMap(({ path }) =>
      starts.some((start) => path.startsWith(start)) ? path.slice(root.length) : [],
    ),
    ...exportedScripts(scripts, files, root),
  ];
}
