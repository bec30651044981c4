import { z } from 'zod';

const rowName = z.object({ row: z.unknown(), nth: z.int().optional() });
const address = z.array(z.union([z.string(), rowName]));
// Values are checked against their form when they are rendered, so that a wrong one costs no other.
export const storedNote = z.object({
  at: address,
  value: z.unknown().optional(),
  after: rowName.optional(),
  over: z.unknown().optional(),
});
export const storedDismissal = z.object({ code: z.string(), at: address });
