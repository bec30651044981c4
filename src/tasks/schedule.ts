const days = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const periods = {
  minutely: 'minute',
  hourly: 'hour',
  daily: 'day',
  weekly: 'week',
  monthly: 'month',
  yearly: 'year',
};

/** Each `OnCalendar=` that has words, with `#` for a number and `@` for a time of day. */
const phrases: [calendar: string, words: string][] = [
  ...Object.entries(periods).map(([calendar, period]): [string, string] => [calendar, `every ${period}`]),
  ['*:0/#', 'every # minutes'],
  ['0/#:00', 'every # hours'],
  ['*-*-* @', 'every day at @'],
  ['Mon..Fri @', 'every weekday at @'],
  ['Sat,Sun @', 'every weekend at @'],
  ...days.map((day): [string, string] => [`${day.slice(0, 3)} @`, `every ${day} at @`]),
  ['*-*-# @', 'every month on day # at @'],
];

export const scheduleExamples = [
  'every 15 minutes',
  'every hour',
  'every day at 03:00',
  'every weekday at 08:30',
  'every Sunday at 03:00',
  'every month on day 1 at 03:00',
];

/** A calendar time in words, or as it stands where we have none for it. */
export function inWords(calendar: string): string {
  return translated(calendar, 0) ?? calendar;
}

export function calendarOf(words: string): string {
  const plain = words.replace(/\s+/g, ' ').replace(/^daily at /i, 'every day at ');
  return translated(on24HourClock(plain), 1) ?? words;
}

function on24HourClock(words: string): string {
  return words.replace(/(?<= at )(1[0-2]|0?[1-9])(:\d\d)? ?([ap])m$/i, (_, hour, minutes = ':00', half) => {
    const hours = (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0);
    return String(hours).padStart(2, '0') + minutes;
  });
}

function translated(text: string, from: 0 | 1): string | undefined {
  for (const phrase of phrases) {
    const pattern = phrase[from]
      .replace(/[*.]/g, '\\$&')
      .replace('#', '(\\d+)')
      .replace('@', '(\\d\\d?:\\d\\d)');
    const found = new RegExp(`^${pattern}$`, 'i').exec(text)?.slice(1);
    // Repeats count from the hour, or from midnight, so only a divisor gives even steps.
    const whole = { '*:0/#': 60, '0/#:00': 24 }[phrase[0]];
    if (found && !(whole && (whole % Number(found[0]) !== 0 || Number(found[0]) === whole)))
      return phrase[1 - from]?.replace(/[#@]/g, () => found.shift() ?? '');
  }
  return undefined;
}
