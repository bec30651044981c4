import { group, text, variant } from '../builders.ts';
import { agentField, countField, fileField, labelField, notEmpty } from './common.ts';

export const devcontainer = group(
  {
    label: variant(labelField, { example: 'project' }),
    agent: agentField,
    workspace_folder: text({
      label: 'Folder',
      help: 'The project in the workspace that has a `devcontainer.json`.',
      example: '/home/coder/project',
      required: true,
      common: true,
      expression: true,
      check: notEmpty,
    }),
    config_path: text({
      label: 'Config file',
      help: 'For a `devcontainer.json` that is not in a usual place.',
      common: true,
      expression: true,
    }),
    count: countField,
    file: fileField,
  },
  { label: 'Dev container' },
);
