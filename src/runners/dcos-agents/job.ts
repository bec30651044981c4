import { z } from 'zod';
import { isBeforeUpgrades, modes, settingNames, settingsSchema } from '../../schemas/dcos-agents/settings.ts';
import { hostsSchema, sshSchema } from '../job.ts';

export const installSchema = z.strictObject({
  hosts: hostsSchema,
  ssh: sshSchema,
  settings: settingsSchema.refine(
    (settings) => settings.dcos_install_mode === 'install' || !isBeforeUpgrades(settings.dcos_version),
    { path: ['dcos_version'], message: 'Upgrades start at 1.8.' },
  ),
  /** The settings that are Terraform expressions in the form, which the exported script doesn't hold. */
  deferred: z.array(z.enum(settingNames)).max(settingNames.length).default([]),
});

export const dcosJobSchema = installSchema
  .extend({ kind: z.literal('dcos-agents'), action: z.enum(['check', ...modes]) })
  .refine(({ action, settings }) => action === 'check' || action === settings.dcos_install_mode, {
    path: ['action'],
    message: 'The action is "check", or the same as the mode.',
  });

export type Install = z.infer<typeof installSchema>;
export type DcosJob = z.infer<typeof dcosJobSchema>;

export function dcosJob(action: 'check' | 'run', install: Install): DcosJob {
  return {
    kind: 'dcos-agents',
    action: action === 'check' ? 'check' : install.settings.dcos_install_mode,
    ...install,
  };
}

/** A message that names no kind means this one, and gives its job in these fields. */
export const impliedJob = {
  fields: { action: z.enum(['check', 'run']), install: installSchema },
  of: dcosJob,
};
