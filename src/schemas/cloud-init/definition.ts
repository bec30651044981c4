import type { Values } from '../../formats/path.ts';
import { code, group, text, toggle, variant } from '../builders.ts';
import type { Definition } from '../definition.ts';
import { relativePath } from '../relative-path.ts';
import { cloud } from '../templating/clouds.ts';
import { besideText, type ConfigFileValues, readerFields } from '../templating/config-file.ts';
import { renameInConfigFile } from '../templating/rename.ts';
import { template, templateReferences, templateScope } from '../templating/template.ts';
import { instance } from '../templating/terraform.ts';
import { configFields } from './config.ts';

export type CloudInitValues = ConfigFileValues & Values;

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
    template,
    terraform: group(
      { ...readerFields, instance },
      { label: 'Terraform', scope: (_, { target }) => ({ target }) },
    ),
    cloud: variant(cloud, { section: 'Output' }),
    seed: toggle({
      label: 'NoCloud seed script',
      help: 'Adds `seed.sh`, which packs the user data into a disk image for QEMU or Proxmox. It needs xorriso.',
      default: false,
      section: 'Output',
    }),
    file: text({
      label: 'File name',
      help: 'For the user data.',
      default: 'cloud-config.yaml',
      check: relativePath,
      section: 'Output',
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
  rename: renameInConfigFile,
};
