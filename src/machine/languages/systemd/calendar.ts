import type { Fault, ValueType } from '../language.ts';
import { nearMiss } from '../near-miss.ts';
import { isTimeZone } from '../values.ts';

const shorthands = [
  'minutely',
  'hourly',
  'daily',
  'weekly',
  'monthly',
  'quarterly',
  'semiannually',
  'yearly',
];
const otherShorthands = /^(an?nually|(bi|semi)-?annually)$/i;
const weekdays = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];

/** The least and the most that each part may be. */
type Bounds = readonly [number, number];
const dateBounds: Bounds[] = [
  [1970, 2199],
  [1, 12],
  [1, 31],
];
const timeBounds: Bounds[] = [
  [0, 23],
  [0, 59],
  [0, 59.999999],
];

export const calendarTime: ValueType = {
  takes: 'a time such as `daily`, `Mon..Fri 03:00` or `*-*-01 00:00:00`',
  options: [...shorthands, '*-*-* 03:00:00', 'Sun 03:00', '*:0/15'],
  repeats: true,
  expandsSpecifiers: true,
  check: (value) => (isCalendarTime(value) ? undefined : explain(value)),
};

/** Whether `OnCalendar=` takes it: weekdays, a date, a time and a zone, each of which may be left out. */
export function isCalendarTime(value: string): boolean {
  const parts = value.split(/ +/);
  if (parts.length > 1 && isZone(parts.at(-1) ?? '')) parts.pop();
  const [only = ''] = parts.length === 1 ? parts : [];
  if (shorthands.includes(only.toLowerCase()) || otherShorthands.test(only)) return true;
  const takeIf = (test: (part: string) => boolean): boolean =>
    parts[0] !== undefined && test(parts[0]) && Boolean(parts.shift());
  takeIf(isWeekdays);
  if (!takeIf((part) => /^@\d+$/.test(part))) {
    takeIf(isDate);
    takeIf(isTime);
  }
  return parts.length === 0;
}

/** An abbreviation such as CEST counts where it is the machine's own zone, which we can't know. */
function isZone(name: string): boolean {
  return /^(utc|[A-Z]{2,4}T)$/.test(name) || isTimeZone(name);
}

function isWeekdays(part: string): boolean {
  const numberOf = (name: string): number =>
    weekdays.findIndex((day) => day === name || day.slice(0, 3) === name);
  const spans = part.toLowerCase().replace(/,$/, '').split(',');
  return spans.every((span) => {
    const [first = -1, last = first, ...more] = span.split(/\.\.|-/).map(numberOf);
    return first >= 0 && last >= first && more.length === 0;
  });
}

function isDate(part: string): boolean {
  const fields = part.split(/-|~(?=[^-~]*$)/);
  if (fields.length < 2 || fields.length > 3 || /\d\.\d/.test(part)) return false;
  return fields.every((field, at) => {
    const place = at + 3 - fields.length;
    // `~` counts days back from the end of the month, and the shortest month has 28.
    if (place === 2 && part.includes('~')) return fits(field, [1, 28], -1);
    const written = place === 0 ? field.replace(/(?<![\d/])\d\d?(?!\d)/g, fullYear) : field;
    return fits(written, dateBounds[place]);
  });
}

function fullYear(short: string): string {
  return String(Number(short) + (Number(short) < 70 ? 2000 : 1900));
}

function isTime(part: string): boolean {
  const fields = part.split(':');
  return (
    fields.length > 1 &&
    fields.every((field, at) => (at === 2 || !/\d\.\d/.test(field)) && fits(field, timeBounds[at]))
  );
}

/** `*`, or a list of `start`, `start..stop` and either with `/step`. A step must be able to happen once. */
function fits(field: string, bounds: Bounds | undefined, direction = 1): boolean {
  if (!bounds) return false;
  const isInside = (number: number): boolean => number >= bounds[0] && number <= bounds[1];
  const fitsOne = (item: string): boolean => {
    const [, first, last, every] =
      /^(\d+(?:\.\d+)?)(?:\.\.(\d+(?:\.\d+)?))?(?:\/(\d+(?:\.\d+)?))?$/.exec(item) ?? [];
    const [start, stop, step] = [Number(first), Number(last), Number(every ?? 1)];
    if (!isInside(start) || step === 0) return false;
    if (last !== undefined) return stop >= start && isInside(stop - ((stop - start) % step));
    return every === undefined || isInside(start + step * direction);
  };
  return field === '*' || field.split(',').every(fitsOne);
}

function explain(value: string): Fault {
  if (/^[\d*][\d*/,-]*( +[\w*/,-]+){4}$/.test(value)) {
    return { reason: `\`${value}\` is cron's notation. systemd writes a time as \`Mon *-*-* 03:00:00\`.` };
  }
  const candidates = [
    value.replace(/^(["'])(.*)\1$/, '$2').replace(/^@/, ''),
    value.replaceAll('*/', '0/'),
    nearMiss(value, shorthands) ?? '',
  ];
  return { instead: candidates.find((candidate) => candidate && isCalendarTime(candidate)) };
}
