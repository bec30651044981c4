import { group, list, select, text, type ValueOf, variant } from '../builders.ts';
import { relativePath } from '../relative-path.ts';
import { readerFields } from '../templating/config-file.ts';
import { instance } from '../templating/terraform.ts';
import { listKeys } from './lists.ts';
import { module2016, moduleSource, notInModule } from './targets.ts';

const onModule = { targets: [module2016] };

function inputFile(label: string, name: string): ReturnType<typeof text<{ label: string }>> {
  return text({
    label,
    help: 'The YAML file that the module call reads.',
    default: name,
    check: relativePath,
  });
}

export const terraform = group(
  {
    ...readerFields,
    omit: variant(readerFields.omit, notInModule),
    source: text({
      label: 'Module source',
      help: 'For a fork, a local copy or a pinned `?ref=`.',
      default: moduleSource,
      ...onModule,
    }),
    syntax: select(['0.11', 'current'], {
      label: 'Syntax of the call',
      help: 'The module itself was written for Terraform 0.11 and earlier.',
      default: '0.11',
      ...onModule,
    }),
    inputs: group(
      {
        ssh_authorized_keys: inputFile('SSH keys', 'ssh_authorized_keys.yml'),
        users: inputFile('Users', 'users.yml'),
        write_files: inputFile('Files', 'write_files.yml'),
        units: inputFile('Units', 'units.yml'),
        inline: list(select(listKeys, { label: 'List' }), {
          label: 'Written in the call',
          help: 'These lists are text in the module call, and get no file.',
        }),
      },
      { label: 'YAML inputs', ...onModule },
    ),
    instance,
  },
  { label: 'Terraform', scope: (_, { target }) => ({ target }) },
);

export type TerraformValues = ValueOf<typeof terraform>;
