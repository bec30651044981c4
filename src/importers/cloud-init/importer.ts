import { configFileOf } from '../../renderers/templating/config-file.ts';
import { stemOf } from '../../renderers/templating/file-names.ts';
import { type CloudInitValues, cloudInitTarget } from '../../schemas/cloud-init/definition.ts';
import { cloud } from '../../schemas/templating/clouds.ts';
import { wrappingOf } from '../../schemas/user-data.ts';
import { dialectOf } from '../dialect.ts';
import type { Found, Importer, InputFile } from '../importer.ts';
import { type Outcome, searchResultOf } from '../outcome.ts';
import { type Dialect, fromConfig, readersIn } from '../templating/from-config.ts';
import {
  evaluateReader,
  modulesWith,
  readerOf,
  rereadConfig,
  withDefaultLabel,
} from '../templating/readers.ts';
import { readConfig } from './read-config.ts';

const dialect: Dialect<CloudInitValues> = {
  target: cloudInitTarget,
  clouds: cloud.control === 'select' ? cloud.options : [],
  read: readConfig,
  describe(text) {
    const wrapping = wrappingOf(text);
    return wrapping
      ? `${wrapping} for cloud-init, which is kept as text and isn't checked`
      : 'a cloud-init config';
  },
};

export const cloudInitImporter: Importer<CloudInitValues> = {
  sign: (path, text) => (dialectOf({ path, text }, false) === 'cloud-init' ? {} : undefined),
  find: (files, editing) =>
    searchResultOf(
      editing ? [withDefaultLabel(rereadConfig(dialect, files, editing), editing)] : discover(files),
    ),
  evaluate: evaluateReader,
  startOf: ({ file, text, template, terraform }) => ({
    file,
    text: text === undefined ? undefined : '',
    template: template?.enabled ? { enabled: true } : undefined,
    terraform: terraform && { omit: terraform.omit, label: terraform.label, file: terraform.file },
  }),
};

function discover(files: readonly InputFile[]): Outcome<CloudInitValues>[] {
  const configs = files.filter((file) => dialectOf(file, files.length === 1) === 'cloud-init');
  if (configs.length === 0) return [];
  const readers = modulesWith(files, /file\(/).flatMap((module) => readersIn(module, files));
  const read = configs.map(({ path, text = '' }) => ({
    path,
    outcome: fromConfig(dialect, path, text, readerOf(path, readers)),
  }));
  const previews = new Set(
    read.flatMap(({ outcome }) => (outcome.failure ? [] : previewsOf(outcome.found, files))),
  );
  return read
    .filter(({ path }) => !previews.has(path))
    .map(({ outcome }) => {
      if (outcome.failure) return outcome;
      const { found } = outcome;
      return {
        found: { ...found, absorbed: previewsOf(found, files).map((path) => path.slice(found.root.length)) },
      };
    });
}

/** What an earlier export rendered from a template. It is rendered again, not imported. */
function previewsOf({ root, values }: Found<CloudInitValues>, files: readonly InputFile[]): string[] {
  const start = `${root}rendered/${stemOf(configFileOf(values))}.`;
  return files.flatMap(({ path }) => (values.template && path.startsWith(start) ? path : []));
}
