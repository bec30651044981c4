import { z } from 'zod';
import { group, list, number, select, text, toggle, variant } from '../builders.ts';
import {
  agentField,
  countField,
  duplicates,
  fileField,
  iconField,
  identifier,
  labelField,
} from './common.ts';

export const envName = z
  .string()
  .regex(/^[a-z_]\w*$/i, 'Use letters, digits and "_", and don\'t start with a digit.');

export const envVariable = group(
  {
    name: text({
      label: 'Variable',
      example: 'EDITOR',
      required: true,
      common: true,
      expression: true,
      check: envName,
    }),
    value: text({ label: 'Value', example: 'vim', common: true, expression: true }),
    merge_strategy: select(['replace', 'append', 'prepend', 'error'], {
      label: 'If it is set twice',
      help: 'Appending and prepending join the values with a colon, as `PATH` wants.',
      default: 'replace',
      expression: true,
    }),
    agent: agentField,
    label: text({
      label: 'Name',
      help: 'What Terraform calls this block. Follows the variable, if left out.',
      section: 'Terraform',
      renames: true,
      check: identifier,
    }),
    count: variant(countField, { section: 'Terraform' }),
    file: variant(fileField, { section: 'Terraform' }),
  },
  { label: 'Environment variable' },
);

const item = group(
  {
    key: text({ label: 'Key', example: 'Image', required: true, expression: true }),
    value: text({ label: 'Value', expression: true }),
    sensitive: toggle({
      label: 'Masked',
      help: 'Hidden until clicked. The API still gives it out.',
      default: false,
      expression: true,
    }),
  },
  { label: 'Item' },
);

export const resourceMetadata = group(
  {
    label: variant(labelField, { example: 'details' }),
    resource_id: text({
      label: 'Resource',
      help: 'The ID of the resource to describe, as an expression. Follows the compute, if left out.',
      common: true,
      expression: true,
    }),
    icon: iconField,
    hide: toggle({ label: 'Hide the resource', default: false, expression: true }),
    daily_cost: number({
      label: 'Daily cost',
      help: "Counts against the owner's quota.",
      unit: 'credits',
      expression: true,
    }),
    item: list(item, { label: 'Items', common: true }),
    count: variant(countField, { section: 'Terraform' }),
    file: variant(fileField, { section: 'Terraform' }),
  },
  {
    label: 'Resource details',
    rules: (value) => duplicates('duplicate-key', 'item', value.item, 'key'),
  },
);
