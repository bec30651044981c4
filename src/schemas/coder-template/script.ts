import type { Diagnostic } from '../../formats/diagnostic.ts';
import { code, group, number, text, toggle, type ValueOf, variant } from '../builders.ts';
import { agentField, atLeast, countField, error, fileField, iconField, labelField, setTo } from './common.ts';
import { cronFault, withSeconds } from './cron.ts';

export const script = group(
  {
    label: variant(labelField, { example: 'install_tools' }),
    agent: agentField,
    display_name: text({
      label: 'Display name',
      help: "Heads the script's log in the dashboard. Follows the name, if left out.",
      expression: true,
    }),
    // The provider checks every icon but a script's.
    icon: variant(iconField, { check: undefined }),
    script: code({ label: 'Script', language: 'shell', required: true, common: true, expression: true }),
    run_on_start: toggle({ label: 'Run on start', default: false, common: true, expression: true }),
    start_blocks_login: toggle({
      label: 'Block login',
      help: 'Users wait until this script has finished.',
      default: false,
      expression: true,
    }),
    run_on_stop: toggle({ label: 'Run on stop', default: false, common: true, expression: true }),
    cron: text({
      label: 'Schedule',
      help: 'Six fields, seconds first: second, minute, hour, day, month, weekday.',
      example: '0 30 2 * * *',
      common: true,
      expression: true,
      widget: 'cron',
    }),
    timeout: number({
      label: 'Timeout',
      help: 'After this the script is marked as timed out. There is no limit, if left out.',
      unit: 'seconds',
      expression: true,
      check: atLeast(1),
    }),
    log_path: text({
      label: 'Log file',
      help: "A relative path starts at the agent's log folder.",
      example: 'install.log',
      expression: true,
    }),
    count: variant(countField, { section: 'Terraform' }),
    file: variant(fileField, { section: 'Terraform' }),
  },
  {
    label: 'Script',
    rules: ({ run_on_start, run_on_stop, start_blocks_login, cron }) => {
      const found = typeof cron === 'string' ? checkCron(cron) : [];
      if (!run_on_start && !run_on_stop && !cron) {
        const message = 'This script never runs. Run it on start, on stop or on a schedule.';
        const fix = setTo('Run it on start', ['run_on_start'], true);
        found.push(error('script-never-runs', message, ['run_on_start'], { ...fix, guess: true }));
      } else if (!run_on_start && start_blocks_login === true) {
        const message = 'Only a script that runs on start can block login.';
        found.push(error('blocks-without-start', message, ['start_blocks_login']));
      }
      return found;
    },
  },
);

export type Script = ValueOf<typeof script>;

function checkCron(cron: string): Diagnostic[] {
  const fault = cronFault(cron);
  const mended = withSeconds(cron);
  const fix = mended ? setTo(`Change to ${mended}`, ['cron'], mended) : undefined;
  return fault ? [error('invalid-cron', fault, ['cron'], fix)] : [];
}
