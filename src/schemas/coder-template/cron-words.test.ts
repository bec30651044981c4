import { expect, test } from 'vitest';
import { cronInWords } from './cron-words.ts';

test.each([
  ['0 30 2 * * *', 'At 02:30, every day'],
  ['0 22 * * *', 'At 22 minutes past the hour, every hour, every day'],
  ['TZ=UTC 0 0 9 * * mon', 'At 09:00, only on Monday (UTC)'],
  ['@every 90m', 'Every 90m'],
  ['61 * * * * *', undefined],
])('%s in words', (cron, words) => expect(cronInWords(cron)).toBe(words));
