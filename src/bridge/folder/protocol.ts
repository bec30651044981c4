import { z } from 'zod';
import { fromBase64, toBase64 } from '../../formats/bytes.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { isSafePath } from '../../formats/file-path.ts';
import { isOffLimits } from '../../project/folder/source.ts';
import type { RefusedChange } from '../../project/folder/storage.ts';

/* The messages of the socket at /folder, as docs/repo.md describes them. */

export const maxMessageBytes = 256 * 2 ** 20;

const path = z
  .string()
  .max(4096)
  .refine((text) => isSafePath(text) && !isOffLimits(text), {
    error: ({ input }) => `Kindling doesn't read or write ${input}.`,
  });

const bytes = z.codec(z.base64(), z.custom<Uint8Array>(), {
  decode: (text) => fromBase64(text) ?? new Uint8Array(),
  encode: toBase64,
});

const file = z.object({
  text: z.string().optional(),
  bytes: bytes.optional(),
  mode: z.int().min(0).max(0o777).optional(),
});

const change = z.strictObject({ path, before: file.optional(), after: file.optional() });

export const requestSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('read') }),
  z.strictObject({ type: z.literal('follow'), unsaved: z.array(z.tuple([path, file])) }),
  z.strictObject({ type: z.literal('write'), changes: z.array(change) }),
]);

/** Each request gets one reply, in order. `folder` and `changed` come unasked. */
export const replySchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('folder'), name: z.string(), location: z.string() }),
  z.object({ type: z.literal('changed') }),
  z.object({
    type: z.literal('files'),
    /** Since this socket's last `files`. */
    changes: z.array(z.object({ path: z.string(), after: file.optional() })),
    unread: z.custom<Diagnostic[]>(),
  }),
  z.object({ type: z.literal('done'), refusals: z.custom<RefusedChange[]>() }),
  z.object({ type: z.literal('refused'), message: z.string() }),
]);

export type Request = z.output<typeof requestSchema>;
export type Reply = z.output<typeof replySchema>;
