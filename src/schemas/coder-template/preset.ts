import { z } from 'zod';
import { group, list, map, number, text, toggle, type ValueOf, variant } from '../builders.ts';
import { atLeast, countField, error, fileField, iconField, iconUrl, labelField, notEmpty } from './common.ts';
import { overlap, prebuildCronFault } from './prebuild-schedule.ts';

const instances = number({
  label: 'Instances',
  required: true,
  common: true,
  expression: true,
  check: atLeast(0),
});

const schedule = group(
  {
    cron: text({
      label: 'Hours',
      help: 'Five fields: `*`, then hour, day, month and weekday.',
      example: '* 8-18 * * 1-5',
      required: true,
      common: true,
      expression: true,
      widget: 'prebuild-cron',
    }),
    instances,
  },
  {
    label: 'Schedule',
    rules: ({ cron }) => {
      const fault = typeof cron === 'string' && prebuildCronFault(cron);
      return fault ? [error('invalid-value', fault, ['cron'])] : [];
    },
  },
);

/** `Intl` takes more than Go does: any case, offsets, and abbreviations such as PST. */
function isTimeZone(timeZone: string): boolean {
  const isAbbreviation =
    /^[A-Z]{3}$/.test(timeZone) && !/^(UTC|UCT|GMT|[CEMW]ET|[EHM]ST|PRC|RO[CK])$/.test(timeZone);
  if (isAbbreviation || !/^[A-Z][^/]*(\/[A-Z][^/]*)*$/.test(timeZone)) return false;
  try {
    return Boolean(timeZone === 'Local' || new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const scheduling = group(
  {
    timezone: text({
      label: 'Time zone',
      example: 'Europe/Berlin',
      required: true,
      common: true,
      expression: true,
      check: z.string().refine(isTimeZone, 'Enter a time zone, such as UTC or Europe/Berlin.'),
    }),
    schedule: list(schedule, { label: 'Schedules', common: true }),
  },
  {
    label: 'Scheduling',
    help: 'Keeps another number ready during some hours.',
    optional: true,
    common: true,
    rules: ({ schedule = [] }) => {
      const crons = schedule.map(({ cron }) =>
        typeof cron === 'string' && !prebuildCronFault(cron) ? cron : '',
      );
      return crons.flatMap((cron, at) => {
        const other = cron && crons.slice(0, at).find((earlier) => earlier && overlap(earlier, cron));
        const message = `This overlaps with ${other}. Give each hour one schedule.`;
        return other ? [error('schedule-overlap', message, ['schedule', at, 'cron'])] : [];
      });
    },
  },
);

const prebuilds = group(
  {
    instances,
    expiration_policy: group(
      {
        ttl: number({
          label: 'Lifetime',
          help: 'Seconds until one that nobody has claimed is built anew. 0 is never.',
          required: true,
          common: true,
          expression: true,
          check: z
            .int('Enter a whole number.')
            .refine(
              (ttl) => ttl === 0 || (ttl >= 3600 && ttl <= 31_536_000),
              'Enter 0, or 3600 (an hour) to 31536000 (a year).',
            ),
        }),
      },
      { label: 'Expiry', optional: true, common: true },
    ),
    scheduling,
  },
  {
    label: 'Prebuilds',
    help: 'Workspaces that are built ahead, for owners to claim.',
    optional: true,
    common: true,
  },
);

const shape = {
  label: variant(labelField, { example: 'large' }),
  name: text({
    label: 'Display name',
    help: "Follows the block's name, if left out.",
    common: true,
    expression: true,
    check: notEmpty,
  }),
  description: text({
    label: 'Description',
    expression: true,
    check: z.string().max(128, 'Shorten this to 128 characters.'),
  }),
  icon: variant(iconField, { check: iconUrl.max(256, 'Shorten this to 256 characters.') }),
  default: toggle({ label: 'Chosen at first', default: false, common: true, expression: true }),
  parameters: map({ label: 'Parameter', example: 'cpu' }, text({ label: 'Value', expression: true }), {
    label: 'Answers',
    help: 'The owner is asked for the rest.',
    common: true,
    expression: true,
  }),
  prebuilds,
  count: countField,
  file: fileField,
};

export type Preset = { [Key in keyof typeof shape]?: ValueOf<(typeof shape)[Key]> };

export const preset = group(shape, { label: 'Preset' });
