import { toBytes } from '../../../formats/bytes.ts';
import { importFiles } from '../../../project/import.ts';
import { renderResource } from '../../../project/render.ts';

export const read = (texts) =>
  importFiles(Object.entries(texts).map(([path, text]) => ({ path, bytes: toBytes(text) })));

export const problemsOf = (resource) => renderResource(resource).diagnostics;
