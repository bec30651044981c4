import { placeText } from '../formats/diagnostic.ts';
import { pathKey } from '../formats/path.ts';
import type { UpgradeNote } from '../importers/importer.ts';
import { notUpgraded } from '../importers/outcome.ts';
import type { ParsedFiles, Resource } from '../schemas/resource.ts';
import { kinds } from './kinds/registry.ts';
import { openResource } from './open.ts';
import { type Project, viewOf } from './project.ts';
import { replaceResource } from './resources.ts';
import { asWritten, fitted, renderSources } from './sources.ts';
import { withCommentsOf } from './upgrade-comments.ts';

export interface Upgrade {
  /** Unset where it can't be upgraded as it is; the notes then say why. */
  resource?: Resource;
  notes: UpgradeNote[];
}

/** Like `upgradeResource`, with the project as it is afterwards. */
export function upgradeInProject(
  project: Project,
  id: number,
): (Upgrade & { project?: Project }) | undefined {
  const upgrade = upgradeResource(openResource(project, viewOf(project, id)));
  if (!upgrade?.resource) return upgrade;
  const next = replaceResource(project, id, upgrade.resource);
  return { ...upgrade, resource: openResource(next, viewOf(next, id)), project: next };
}

/** The resource on its newest target, with all that changed or couldn't carry over; `undefined` if it is there. */
export function upgradeResource(resource: Resource): Upgrade | undefined {
  const { resource: written, diagnostics } = fitted({ ...asWritten(resource), unwritten: undefined });
  const upgraded = kinds[resource.kind].upgrader?.upgrade(written);
  if (!upgraded) return undefined;
  if (resource.syntaxErrors)
    return { notes: notUpgraded(resource, "Its text can't be read yet. Fix it, then upgrade.").notes };

  const notes = [...upgraded.notes];
  if (upgraded.kind === resource.kind && upgraded.target === resource.target) return { notes };
  for (const { code, message, path = [] } of diagnostics) {
    if (code === 'not-on-target' || code === 'wrong-type')
      notes.push({ outcome: 'dropped', what: pathKey(path), why: message });
  }
  for (const { message, path = [] } of resource.unwritten ?? []) {
    notes.push({ outcome: 'dropped', what: `Your unfinished edit of ${pathKey(path)}`, why: message });
  }
  const next: Resource = {
    kind: upgraded.kind,
    name: resource.name,
    target: upgraded.target,
    values: upgraded.values,
    isImported: resource.isImported,
    place: resource.place,
  };
  const why = 'It has no form, and its file is written anew. Copy it over from the old text if you need it.';
  for (const { file, line, what } of upgraded.keepsText ? [] : (resource.parsed?.kept ?? [])) {
    notes.push({ outcome: 'dropped', what: `${what} (${placeText({ file, line })})`, why });
  }
  const withText = upgraded.keepsText
    ? { ...next, parsed: upgraded.parsed ?? resource.parsed, dismissed: resource.dismissed }
    : { ...next, parsed: assetsOf(resource, next) };
  const commented = withCommentsOf(resource, withText, upgraded.successors);
  return { resource: commented.resource, notes: [...notes, ...commented.notes] };
}

/** Files that only came along stay, though the sources are written anew. */
function assetsOf(old: Resource, { target, values }: Resource): ParsedFiles | undefined {
  const assets = renderSources(old).filter(({ role }) => role === 'asset');
  if (assets.length === 0) return undefined;
  const files = Object.fromEntries(
    assets.filter(({ bytes }) => !bytes).map(({ path, text }) => [path, text]),
  );
  return { files, binaries: old.parsed?.binaries, modes: old.parsed?.modes, target, values };
}
