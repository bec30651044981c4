import fc from 'fast-check';
import { Session } from './session.ts';

const weights = {
  form: 10,
  comment: 4,
  paste: 2,
  disk: 1,
  retarget: 2,
  rename: 1,
  break: 1,
  undo: 1,
  reload: 1,
};
const step = fc.oneof(
  ...Object.entries(weights).map(([name, weight]) => ({ weight, arbitrary: fc.constant(name) })),
);

/** Holds for any series of steps from a project. A failure lists the steps that led to it. */
export function sessionsFrom(project) {
  return fc.property(
    fc.nat(3),
    fc.array(fc.tuple(step, fc.noShrink(fc.noBias(fc.nat()))), { maxLength: 24, size: 'max' }),
    (plain, steps) => {
      const session = new Session(project);
      try {
        // Text that has nothing of the user's in it is written again, not patched.
        if (plain > 0) session.play('sign', 0);
        for (const [name, seed] of [...steps, ['reload', 0]]) session.play(name, seed);
      } catch (error) {
        error.message = `${session.log.join('\n')}\n${error.message}`;
        throw error;
      }
    },
  );
}
