import { getIn, type Values } from '../../formats/path.ts';
import { code, group, text, toggle, variant } from '../builders.ts';
import type { Definition } from '../definition.ts';
import { relativePath } from '../relative-path.ts';
import { clouds, image, type RunsOnValues, runsOnField, scripted } from '../runs-on.ts';
import { cloud } from '../templating/clouds.ts';
import { besideText, type ConfigFileValues, readerFields } from '../templating/config-file.ts';
import { renameInConfigFile } from '../templating/rename.ts';
import { template, templateReferences, templateScope } from '../templating/template.ts';
import { instance } from '../templating/terraform.ts';
import { configFields } from './config.ts';
import { type NetworkValues, network, withDeviceRenamed } from './network.ts';

export type CloudInitValues = ConfigFileValues & {
  network?: NetworkValues;
  runsOn?: RunsOnValues;
  /** The heredoc that holds the config, where it has no file. */
  inline?: { file?: string; block?: string };
  isPart?: boolean;
} & Values;

export const runsOn = runsOnField({ qemu: scripted.qemu, seed: scripted.seed, ...clouds, image });

const inFile = { when: ({ inline }: Values) => inline === undefined };

export const cloudInitTarget = 'cloud-init-26';

const unlessText = Object.entries(configFields).map(([key, field]) => [
  key,
  variant(field, { when: ({ text }) => text === undefined }),
]);

export const cloudInitResource = group(
  {
    text: code({
      label: 'Config as text',
      help: "A Jinja template, an archive, or a template that isn't YAML until Terraform has filled it in. It has no form.",
      language: 'yaml',
      widget: 'config-text',
      when: () => false,
    }),
    ...(Object.fromEntries(unlessText) as typeof configFields),
    network: variant(network, inFile),
    template,
    runsOn: variant(runsOn, inFile),
    terraform: group(
      { ...readerFields, instance },
      { label: 'Terraform', scope: (_, { target }) => ({ target }), ...inFile },
    ),
    inline: group(
      {
        file: text({ label: 'File', help: 'Its path.' }),
        block: text({ label: 'Block', help: 'Its address.' }),
      },
      { label: 'Written in Terraform code', widget: 'heredoc', when: () => false },
    ),
    cloud: variant(cloud, { section: 'Output' }),
    isPart: toggle({
      label: 'One part of an archive',
      help: 'As in `cloudinit_config`, with the type `text/cloud-config`. It needs no header, and other parts may add to it.',
      default: false,
      section: 'Output',
    }),
    file: text({
      label: 'File name',
      help: 'For the user data.',
      default: 'cloud-config.yaml',
      check: relativePath,
      section: 'Output',
      ...inFile,
    }),
  },
  {
    label: 'cloud-init',
    scope: templateScope,
    rules: (values) =>
      Object.keys(configFields).flatMap((key) =>
        values.text !== undefined && key in values ? besideText(key) : [],
      ),
  },
);

export const cloudInitDefinition: Definition<CloudInitValues> = {
  targets: [{ id: cloudInitTarget, label: 'cloud-init 26' }],
  schema: () => cloudInitResource,
  initialValues: { terraform: { omit: true } },
  references: ({ template }) => templateReferences(template),
  rename(values, path, previous) {
    if (path[0] !== 'network') return renameInConfigFile(values, path, previous);
    const id = getIn(values, path);
    return typeof id === 'string' && id && previous
      ? { ...values, network: withDeviceRenamed(values.network ?? {}, previous, id) }
      : values;
  },
};
