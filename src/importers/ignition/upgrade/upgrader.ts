import { namesVariant } from '../../../renderers/ignition/butane/header.ts';
import { type IgnitionResource, type Part, partsOf } from '../../../renderers/ignition/resource/parts.ts';
import { type ClcTarget, isClcTarget } from '../../../schemas/ignition/clc/targets.ts';
import type { IgnitionValues } from '../../../schemas/ignition/resource.ts';
import type { SourceValues } from '../../../schemas/ignition/source.ts';
import { terraform011Targets } from '../../../schemas/ignition/targets.ts';
import type { Upgraded, UpgradeNote, Upgrader } from '../../importer.ts';
import { notUpgraded } from '../../outcome.ts';
import { clcSuccessors } from './clc-to-butane.ts';
import { convertPart, type ReadPart, readPart } from './convert-part.ts';
import { textsOf, unpatchableFiles } from './patched-text.ts';

/** The main config and the snippets in order, as the new target has them. */
interface Sources {
  sources: SourceValues[];
  notes: UpgradeNote[];
}

/** Moves a resource from a provider that reads Container Linux Configs to Butane. */
export const ignitionUpgrader: Upgrader<IgnitionValues> = {
  upgrade(resource) {
    const { target } = resource;
    if (!isClcTarget(target)) return undefined;
    const parts = partsOf(resource);
    const texts = textsOf(resource);
    const textOf = ({ file, key, values }: Part): string =>
      key === 'expression' ? '' : (values.text ?? texts.get(file) ?? '');
    const result = namesVariant(textOf(parts[0]))
      ? carryButane(parts)
      : convertClc(resource, target, parts, textOf);
    return 'sources' in result ? assemble(resource, result) : notUpgraded(resource, whyUnreadable(result));
  },
};

/** Provider 0.11 reads Butane too, which only moves to another field. */
function carryButane(parts: Part[]): Sources {
  const sources = parts.map(({ values: { butane, ...source } }) =>
    butane ? { ...source, config: butane } : source,
  );
  return { sources, notes: [] };
}

/** Gives the part that can't be converted, if there is one: Butane and the old dialect can't be mixed. */
function convertClc(
  { values }: IgnitionResource,
  target: ClcTarget,
  parts: Part[],
  textOf: (part: Part) => string,
): Sources | Part {
  const readings: ReadPart[] = [];
  for (const part of parts) {
    const reading = readPart(part, textOf(part), target);
    if (!reading) return part;
    readings.push(reading);
  }
  const family = readings.map(({ config }) => config);
  const platform = typeof values.platform === 'string' ? values.platform : undefined;
  const sources: SourceValues[] = [];
  const notes: UpgradeNote[] = [];
  for (const reading of readings) {
    const { part } = reading;
    const converted =
      part.key === 'expression'
        ? { source: part.values, notes: [unseen(part.values.expression)] }
        : convertPart(reading, { target, platform, family });
    if (!converted) return part;
    sources.push(converted.source);
    const place = parts.length > 1 && part.key !== 'expression' ? ` (${part.file})` : '';
    for (const note of converted.notes) notes.push({ ...note, what: note.what + place });
  }
  if (values.terraform?.moreSnippets) notes.push(unseen(values.terraform.moreSnippets));
  if (parts.length > 1) {
    notes.push(
      changed('Snippets', 'They are now merged, not appended: an entry overrides one with its path or name.'),
    );
  }
  return { sources, notes };
}

function assemble(
  resource: IgnitionResource,
  { sources: [main, ...others], notes: converted }: Sources,
): Upgraded {
  const { platform, terraform: code, snippets: _, ...settings } = main as IgnitionValues;
  const wasOldSyntax = terraform011Targets.includes(resource.target);
  const moreSnippets = wasOldSyntax && !code?.moreSnippets ? flattened(others) : undefined;
  const [snippets, terraform] = moreSnippets ? [[], { ...code, moreSnippets }] : [others, code];
  // Butane alone has no snippets and no `ct_config`.
  const isAlone = terraform?.omit && !terraform.instance && snippets.length === 0;
  const target = isAlone ? 'butane' : 'ct-0.14';
  const values: IgnitionValues = {
    ...settings,
    ...(snippets.length > 0 && { snippets }),
    ...(!isAlone && terraform && { terraform }),
  };
  const notes = [
    changed('User data', `It is now Ignition 3, by ${target}. New user data can replace a running machine.`),
    ...converted,
  ];
  if (platform)
    notes.push(changed('Platform', 'Butane has none. Units now name the metadata variables themselves.'));
  if (!terraform?.omit && wasOldSyntax) {
    notes.push(
      changed(
        'Terraform',
        'Provider 0.14 needs a current Terraform. Code of your own is left in 0.11 syntax.',
      ),
    );
  }
  const upgraded = {
    kind: 'ignition',
    target,
    values,
    notes,
    keepsText: true,
    successors: clcSuccessors,
  } as const;
  const { parsed } = resource;
  if (!parsed) return upgraded;

  const wasText = partsOf(resource).flatMap(({ key, file }) => (key === 'text' ? file : []));
  const anew = unpatchableFiles({ ...resource, target, values }, parsed);
  for (const { file, key } of partsOf({ ...resource, target, values })) {
    if (anew.includes(file) || (key === 'config' && wasText.includes(file))) {
      notes.push({
        outcome: 'dropped',
        what: `The layout of ${file}`,
        why: 'It had to be written anew.',
      });
    }
  }
  const files = Object.fromEntries(Object.entries(parsed.files).filter(([path]) => !anew.includes(path)));
  return {
    ...upgraded,
    parsed: { ...parsed, files, kept: parsed.kept?.filter(({ file }) => !anew.includes(file)) },
  };
}

/** Terraform 0.11 spreads a list inside `["${var.snippets}"]`. Later releases have to be told to. */
function flattened(snippets: SourceValues[]): string | undefined {
  const lists = snippets.map(({ expression = '' }) => expression);
  const mayBeLists = lists.length > 0 && lists.every((expression) => /^(var|local)\./.test(expression));
  return mayBeLists ? `flatten([${lists.join(', ')}])` : undefined;
}

function whyUnreadable({ file, isTemplate }: Part): string {
  return isTemplate
    ? `${file} makes its entries with template code that can't be carried over safely, such as a condition around a section that Butane lacks. Move that code inside values, or convert it by hand.`
    : `${file} isn't valid YAML. Fix it, then upgrade.`;
}

function unseen(expression = ''): UpgradeNote {
  return changed(`The snippets from ${expression}`, 'Only Terraform sees them. They must now be Butane too.');
}

function changed(what: string, why: string): UpgradeNote {
  return { outcome: 'changed', what, why };
}
