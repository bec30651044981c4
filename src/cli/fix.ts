import { writeAtomically } from '../disk/write.ts';
import { toBytes, toText } from '../formats/bytes.ts';
import type { Fix } from '../formats/diagnostic.ts';
import { spliced } from '../formats/splice.ts';
import { fixAll, isAutomatic } from '../project/fix-all.ts';
import { importFiles } from '../project/import.ts';
import { emptyProject } from '../project/project.ts';
import { parseProject } from '../project/project-file.ts';
import { addInPlace } from '../project/resources.ts';
import { serializeProject } from '../project/stored.ts';
import { type Batch, displayPath } from './gather.ts';
import { say } from './io.ts';

type Rewrite = { texts: Map<string, string>; titles: string[] };

const maxRounds = 20;

/** Rewrites the batch's files with their fixes, and gives the batch as it then is. */
export async function fixBatch(batch: Batch): Promise<Batch> {
  let { files } = batch;
  // Resources can share a file. Each round rewrites a file for one of them, and the next reads it again.
  for (let round = 0; round < maxRounds; round++) {
    const written = new Map<string, Uint8Array>();
    for (const { texts, titles } of rewritesOf({ ...batch, files })) {
      if (texts.size === 0 || [...texts.keys()].some((path) => written.has(path))) continue;
      for (const [path, text] of texts) {
        written.set(path, toBytes(text));
        const expected = files.find((file) => file.path === path)?.bytes;
        await writeAtomically(displayPath(batch, path), text, { expected });
      }
      say(
        `Fixed ${[...texts.keys()].map((path) => displayPath(batch, path)).join(', ')}: ${[...new Set(titles)].join('; ')}.`,
      );
    }
    if (written.size === 0) break;
    files = files.map((file) => ({ ...file, bytes: written.get(file.path) ?? file.bytes }));
  }
  return { ...batch, files };
}

function rewritesOf({ files }: Batch): Rewrite[] {
  const onDisk = new Map(files.map(({ path, bytes }) => [path, toText(bytes)]));
  const { imported, failures } = importFiles(files);
  const rewrites = imported.map((item) => {
    const stored = item.project && parseProject(onDisk.get(item.project.path) ?? '').project;
    const original = stored ?? addInPlace(emptyProject(''), [item]);
    const view = original.resources.find(({ name }) => name === (item.project ?? item.resource).name);
    const { project, fixed } = fixAll(original, view?.id ?? 0);
    const texts = new Map<string, string>();
    for (const [path, { text }] of project.files) {
      const before = original.files.get(path)?.text;
      const copy = item.root + path.slice(view?.root.length);
      if (text !== undefined && text !== before && onDisk.get(copy) === before) texts.set(copy, text);
    }
    if (item.project && fixed.length > 0) texts.set(item.project.path, serializeProject(project));
    return { texts, titles: fixed.map(({ fix }) => fix?.title ?? '') };
  });
  return [
    ...failures.filter(isAutomatic).flatMap(({ fix }) => (fix ? repairOf(fix, onDisk) : [])),
    ...rewrites,
  ];
}

/** A file that couldn't be read has no resource, so its fix goes straight to its text. */
function repairOf({ title, textEdits = [] }: Fix, onDisk: Map<string, string | undefined>): Rewrite {
  const texts = new Map<string, string>();
  for (const [file, text] of onDisk) {
    const edits = textEdits.filter((edit) => edit.file === file);
    if (text !== undefined && edits.length > 0) texts.set(file, spliced(text, edits));
  }
  return { texts, titles: [title] };
}
