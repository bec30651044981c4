import type { DcosAgentsValues } from '../../schemas/dcos-agents/resource.ts';
import {
  currentTarget,
  defaults,
  labelOf,
  moduleTarget,
  roleOf,
  scriptName,
} from '../../schemas/dcos-agents/settings.ts';
import type { UpgradeNote, Upgrader } from '../importer.ts';
import { expressionNotes } from './expression-notes.ts';
import { insideCall } from './module-call.ts';
import { replaceCall } from './replace-call.ts';

export const dcosAgentsUpgrader: Upgrader<DcosAgentsValues> = {
  upgrade({ target, values: old, parsed, isImported }) {
    if (target !== moduleTarget) return undefined;
    const { module_source, module_version, syntax, ...carried } = old;
    const values = { ...carried, os_user: old.os_user ?? defaults.os_user };
    const nextParsed = parsed?.target === moduleTarget ? replaceCall(parsed, values, !isImported) : parsed;
    const role = roleOf(old);
    const call = `module.${labelOf(old, moduleTarget)}`;
    const resource = `terraform_data.${labelOf(old, currentTarget)}`;
    const notes: UpgradeNote[] = [
      {
        outcome: 'changed',
        what: `${call} is now ${resource}, which runs ${scriptName(role)}`,
        why: "Current Terraform can't load the module. The first apply runs the script on every host: an install leaves an installed host alone, but an upgrade is run again.",
      },
      {
        outcome: 'changed',
        what: `The output ${call}.depends`,
        why: `Where other code uses it, write depends_on = [${resource}] instead.`,
      },
    ];
    if (old.bootstrap_wait === undefined) {
      notes.push({
        outcome: 'changed',
        what: `A host waits ${defaults.bootstrap_wait} seconds for the bootstrap node`,
        why: 'The module waited for ever. Set "Longest wait" if yours needs longer.',
      });
    }
    if (module_source && !module_source.includes(`dcos-install-${role}-agents-remote-exec/null`)) {
      notes.push({
        outcome: 'dropped',
        what: `The module at ${module_source}`,
        why: "Whatever that copy does differently from the registry's module isn't carried over.",
      });
    }
    for (const { what, file } of (nextParsed && parsed?.kept) ?? []) {
      if (what.endsWith(insideCall)) {
        notes.push({
          outcome: 'dropped',
          what,
          why: 'The form has no field for it, so it goes with the call.',
        });
      } else {
        const why = 'It is left as it was. Current Terraform may need it rewritten too.';
        notes.push({ outcome: 'changed', what: `${what} in ${file} now stands beside current HCL`, why });
      }
    }
    notes.push(...expressionNotes(old, isImported ? nextParsed : undefined));
    return {
      kind: 'dcos-agents',
      target: currentTarget,
      values,
      notes,
      keepsText: nextParsed !== undefined,
      parsed: nextParsed,
    };
  },
};
