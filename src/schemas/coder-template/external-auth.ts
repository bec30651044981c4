import { group, text, toggle, variant } from '../builders.ts';
import { countField, fileField, labelField, notEmpty } from './common.ts';

export const externalAuth = group(
  {
    label: variant(labelField, { example: 'github' }),
    id: text({
      label: 'Provider ID',
      help: 'As the Coder server has it in `CODER_EXTERNAL_AUTH_0_ID`.',
      example: 'primary-github',
      required: true,
      common: true,
      expression: true,
      check: notEmpty,
    }),
    optional: toggle({
      label: 'Optional',
      help: 'Lets the owner create a workspace without signing in.',
      default: false,
      common: true,
      expression: true,
    }),
    count: countField,
    file: fileField,
  },
  { label: 'External auth' },
);
