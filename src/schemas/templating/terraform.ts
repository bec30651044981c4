import { z } from 'zod';
import { group, text, type ValueOf } from '../builders.ts';

export const blockLabel = z
  .string()
  .regex(/^[A-Za-z_][\w-]*$/, 'Start with a letter, and use letters, digits, _ and -.');

export const instance = group(
  {
    label: text({ label: 'Name', help: "The config's name, if left empty.", check: blockLabel }),
    ami: text({
      label: 'AMI',
      help: 'An image in your region that reads this kind of config.',
      example: 'ami-0123456789abcdef0',
      expression: true,
    }),
    instance_type: text({ label: 'Instance type', example: 't3.small', expression: true }),
  },
  { label: 'EC2 instance', help: 'An `aws_instance` that boots from this config.', optional: true },
);

export type InstanceValues = ValueOf<typeof instance>;

export const terraformLabel = text({
  label: 'Name in Terraform',
  help: "The label of the blocks. The resource's name, if left empty.",
  example: 'worker',
  check: blockLabel,
});
