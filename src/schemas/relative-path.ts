import { z } from 'zod';
import { isSafePath } from '../formats/file-path.ts';

export const relativePath = z
  .string()
  .refine(isSafePath, "Enter a path inside the resource's folder, with forward slashes.");
