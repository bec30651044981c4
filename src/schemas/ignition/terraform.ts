import { group, text, toggle, type ValueOf } from '../builders.ts';
import { relativePath } from '../relative-path.ts';
import { instance, terraformLabel } from '../templating/terraform.ts';
import { providerTargets } from './targets.ts';

export const terraform = group(
  {
    omit: toggle({
      label: 'Leave out the Terraform code',
      help: 'For a config whose `ct_config` block lives elsewhere.',
      default: false,
      targets: providerTargets,
    }),
    label: terraformLabel,
    file: text({
      label: 'File name',
      default: 'main.tf',
      check: relativePath.endsWith('.tf', 'Enter a name that ends in .tf.'),
    }),
    rootPaths: toggle({
      label: 'Paths without path.module',
      help: 'Finds the files from the working directory, which is right only in a root module.',
      default: false,
    }),
    moreSnippets: text({
      label: 'More snippets',
      help: "A Terraform expression for a list of further snippets. The preview doesn't include them.",
      example: 'var.snippets',
      targets: providerTargets,
    }),
    instance,
  },
  {
    label: 'Terraform',
    help: 'A provider target gets a `ct_config` block. The Butane target needs no Terraform, and gets code only for an instance.',
  },
);

export type TerraformValues = ValueOf<typeof terraform>;
