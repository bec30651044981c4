import { type TransferHandler, transferHandlers } from 'comlink';
import { type Difference, differenceBetween, withDifference } from '../../formats/difference.ts';
import { isRecord } from '../../formats/path.ts';
import type { Rendered } from '../../project/cross-checks.ts';
import type { Update } from './engine.worker.ts';

type SentUpdate = Omit<Update, 'rendered'> & { rendered: Map<number, Difference> };

/**
 * Has each rendering cross from the worker as its difference from the one before, so that a keystroke doesn't copy
 * the files that it left alone. Both sides call this, and see the same renderings in the same order.
 */
export function transferDifferences(): void {
  let last: Rendered | undefined;
  const handler: TransferHandler<Update, SentUpdate> = {
    canHandle: (value): value is Update => isRecord(value) && value.rendered instanceof Map,
    serialize(update) {
      const rendered: SentUpdate['rendered'] = new Map();
      for (const [id, next] of update.rendered) {
        rendered.set(id, differenceBetween(last, next));
        last = next;
      }
      return [{ ...update, rendered }, []];
    },
    deserialize(update) {
      const rendered: Update['rendered'] = new Map();
      for (const [id, difference] of update.rendered) {
        last = withDifference(last, difference) as Rendered;
        rendered.set(id, last);
      }
      return { ...update, rendered };
    },
  };
  transferHandlers.set('update', handler);
}
