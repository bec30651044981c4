import { cronFault } from './cron.ts';

/** Why the provider refuses a prebuild's schedule. Unlike a script's, it has no seconds, and covers whole hours. */
export function prebuildCronFault(cron: string): string | undefined {
  const fields = cron.trim().split(/\s+/);
  if (fields.length !== 5) return 'Enter five fields: *, hour, day, month and weekday, as in * 8-18 * * 1-5.';
  if (fields[0] !== '*') return 'Start with *: a schedule covers whole hours.';
  return cronFault(`0 ${cron}`)?.replace(' Seconds come first.', '');
}

/** As the provider judges it: where either leaves the day open, only weekdays are compared, and the other way round. */
export function overlap(a: string, b: string): boolean {
  const both = [a, b].map((cron) => cron.trim().split(/\s+/));
  const [hour, day, month, weekday] = [1, 2, 3, 4].map((at) => {
    const [left = '', right = ''] = both.map((fields) => fields[at]);
    const isShared = rangesOf(left).some(([from, to]) =>
      rangesOf(right).some(([start, end]) => from <= end && start <= to),
    );
    return { isShared, isOpen: left === '*' || right === '*' };
  });
  const days = day?.isOpen ? [weekday] : weekday?.isOpen ? [day] : [day, weekday];
  return Boolean(hour?.isShared && month?.isShared && days.some((field) => field?.isShared));
}

function rangesOf(field: string): [number, number][] {
  return field.split(',').map((range) => {
    const [from = 0, to = from] = range === '*' ? [0, 31] : range.split('-').map(Number);
    return [from, to];
  });
}
