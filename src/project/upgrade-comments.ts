import { getIn } from '../formats/path.ts';
import { carryComments } from '../importers/carry-comments.ts';
import type { Upgraded, UpgradeNote } from '../importers/importer.ts';
import type { RenderedFile } from '../renderers/renderer.ts';
import type { Resource } from '../schemas/resource.ts';
import { lostComments } from './losses.ts';
import { renderSources } from './sources.ts';

/** An upgraded resource with the comments of the old one's YAML, and a note for each comment that it still lacks. */
export function withCommentsOf(
  old: Resource,
  next: Resource,
  successors: Upgraded['successors'] = {},
): { resource: Resource; notes: UpgradeNote[] } {
  if (!old.parsed) return { resource: next, notes: [] };
  const isConfig = ({ role, language }: RenderedFile): boolean => role === 'source' && language === 'yaml';
  const sources = renderSources(next);
  const files = Object.fromEntries(
    sources.filter(({ bytes }) => !bytes).map(({ path, text }) => [path, text]),
  );
  const configs = sources.filter(isConfig).map(({ path }) => path);
  const notes: UpgradeNote[] = [];
  const unread = { ...old.parsed.files };
  for (const { path: file, text: before } of renderSources(old).filter(isConfig)) {
    const home = configs.includes(file) ? file : configs[0];
    const after = home && files[home];
    const becomesTemplate = isTemplate(next) && !isTemplate(old);
    const carried = after && carryComments({ file, before, after, becomesTemplate, successors });
    if (!home || !carried) continue;
    files[home] = carried.text;
    notes.push(...carried.notes);
    delete unread[file];
  }
  for (const comment of lostComments({ ...old.parsed, files: unread }, files))
    notes.push({ outcome: 'dropped', what: `The comment "${comment}"`, why: 'Its file is written anew.' });
  const { target, values } = next;
  return { resource: { ...next, parsed: { ...next.parsed, files, target, values } }, notes };
}

function isTemplate({ values }: Resource): boolean {
  return getIn(values, ['template', 'enabled']) === true;
}
