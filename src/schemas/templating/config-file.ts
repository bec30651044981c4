import { z } from 'zod';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { text, toggle } from '../builders.ts';
import type { TemplateValues } from './template.ts';
import { type InstanceValues, terraformLabel } from './terraform.ts';

export const cloudConfigHeader = '#cloud-config';

/** What the kinds share whose user data is one YAML file, which Terraform may read as a template. */
export type ConfigFileValues = {
  /** The whole config, for one that the form can't hold. */
  text?: string;
  file?: string;
  cloud?: string;
  template?: TemplateValues;
  terraform?: { omit?: boolean; label?: string; file?: string; instance?: InstanceValues };
};

/** The settings of the code that reads the file. */
export const readerFields = {
  omit: toggle({
    label: 'Leave out the Terraform code',
    help: 'For a config that is used without Terraform, or whose code lives elsewhere.',
    default: false,
  }),
  label: terraformLabel,
  file: text({
    label: 'File name',
    default: 'main.tf',
    check: z.string().regex(/^[^/\\]+\.tf$/, 'Enter a name that ends in .tf, with no folder.'),
  }),
};

export function besideText(key: string): Diagnostic {
  return {
    severity: 'error',
    code: 'beside-text',
    message: "The config is edited as text, so this isn't written. Move it into the text.",
    path: [key],
    fix: { title: 'Remove it', edits: [{ path: [key], value: undefined }] },
  };
}
