import { code, group, list, number, select, text, toggle, type ValueOf, variant } from '../builders.ts';
import { countField, fileField, iconField, labelField, only2, orderField } from './common.ts';
import { checkParameter } from './parameter-rules.ts';

const option = group(
  {
    name: text({
      label: 'Name',
      help: 'What the owner sees.',
      example: '4 cores',
      required: true,
      common: true,
      expression: true,
    }),
    value: text({
      label: 'Value',
      help: 'What the template gets.',
      example: '4',
      required: true,
      common: true,
      expression: true,
    }),
    description: text({ label: 'Description', expression: true }),
    icon: iconField,
  },
  { label: 'Option' },
);

const validation = group(
  {
    min: number({ label: 'Minimum', help: 'For numbers.', expression: true }),
    max: number({ label: 'Maximum', help: 'For numbers.', expression: true }),
    monotonic: select(['increasing', 'decreasing'], {
      label: 'Direction',
      help: 'Lets a number change one way only, as for a disk that can grow but not shrink.',
      expression: true,
    }),
    regex: text({
      label: 'Pattern',
      help: "For text: a regular expression in Go's syntax.",
      example: '^[a-z-]+$',
      expression: true,
    }),
    error: text({
      label: 'Error message',
      help: 'Shown when a value is refused. A pattern needs one.',
      expression: true,
    }),
  },
  { label: 'Validation', optional: true, common: true },
);

const shape = {
  label: variant(labelField, { example: 'cpu' }),
  name: text({
    label: 'Stored name',
    help: 'Coder keeps each answer under this, so existing workspaces are asked again if it changes. Follows the name, if left out.',
    renames: true,
    expression: true,
  }),
  display_name: text({
    label: 'Display name',
    example: 'CPU cores',
    targets: only2,
    common: true,
    expression: true,
  }),
  description: text({
    label: 'Description',
    help: 'Markdown, shown under the name.',
    common: true,
    expression: true,
  }),
  icon: iconField,
  type: select(['string', 'number', 'bool', 'list(string)'], {
    label: 'Type',
    default: 'string',
    optionTargets: { 'list(string)': only2 },
    common: true,
    expression: true,
  }),
  form_type: select(
    [
      'input',
      'textarea',
      'radio',
      'dropdown',
      'slider',
      'checkbox',
      'switch',
      'multi-select',
      'tag-select',
      'error',
    ],
    {
      label: 'Control',
      help: 'Coder picks one from the type and the options, if left out.',
      targets: only2,
      expression: true,
    },
  ),
  default: text({
    label: 'Default',
    help: 'Without one, the owner must answer. A list is written as JSON: `["a", "b"]`.',
    common: true,
    expression: true,
  }),
  mutable: toggle({
    label: 'Can change later',
    help: 'Otherwise it is fixed once the workspace exists.',
    default: false,
    common: true,
    expression: true,
  }),
  ephemeral: toggle({
    label: 'For one build only',
    help: 'Goes back to its default after each build.',
    default: false,
    targets: only2,
    expression: true,
  }),
  order: variant(orderField, { targets: only2 }),
  styling: code({
    label: 'Styling',
    help: 'JSON that changes how the control looks.',
    example: '{"placeholder": "main"}',
    language: 'json',
    targets: only2,
    expression: true,
  }),
  option: list(option, {
    label: 'Options',
    help: 'The owner picks among these.',
    common: true,
    titleKeys: ['name', 'value'],
  }),
  validation,
  count: variant(countField, { section: 'Terraform' }),
  file: variant(fileField, { section: 'Terraform' }),
};

export type Parameter = { [Key in keyof typeof shape]?: ValueOf<(typeof shape)[Key]> };

export const parameter = group(shape, {
  label: 'Parameter',
  rules: (value, { target }) => checkParameter(value, target),
});
