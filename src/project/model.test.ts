import fc from 'fast-check';
import { test } from 'vitest';
import { sessionsFrom } from './testing/model/play.ts';
import { startingProjects } from './testing/model/projects.ts';

const seed = Number(process.env.KINDLING_SEED ?? 11);
const numRuns = Number(process.env.KINDLING_RUNS ?? 1);

test.each([...startingProjects])(
  'random edits of %s keep comments with their rows, and leave other text alone',
  { timeout: 30_000 * numRuns },
  (_, start) => fc.assert(sessionsFrom(start()), { seed, numRuns, unbiased: true }),
);
