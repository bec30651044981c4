import cronstrue from 'cronstrue';
import { cronFault, splitSchedule } from './cron.ts';
import { prebuildCronFault } from './prebuild-schedule.ts';

/** A schedule as Coder reads it, in words. `undefined` for one that it refuses. */
export function cronInWords(cron: string): string | undefined {
  if (cronFault(cron)) return undefined;
  const { zone, fields } = splitSchedule(cron);
  const [first, period] = fields;
  if (first === '@every') return `Every ${period}`;
  const expression = fields.length === 5 ? [...fields, '*'] : fields;
  try {
    const words = cronstrue.toString(expression.join(' '), { use24HourTimeFormat: true, verbose: true });
    return zone ? `${words} (${zone.trim().split('=')[1]})` : words;
  } catch {
    return undefined;
  }
}

/** When a prebuild's schedule holds, as in "between 08:00 and 18:59, Monday through Friday". */
export function prebuildHoursInWords(cron: string): string | undefined {
  return prebuildCronFault(cron) ? undefined : cronInWords(`0 ${cron}`)?.replace(/^Every minute, /, '');
}
