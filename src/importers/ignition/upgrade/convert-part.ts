import { byContent } from '../../../formats/yaml/patch/lineage.ts';
import { patchYaml } from '../../../formats/yaml/patch.ts';
import { writeYaml } from '../../../formats/yaml/write.ts';
import type { Part } from '../../../renderers/ignition/resource/parts.ts';
import { groupToYaml } from '../../../renderers/values-to-yaml.ts';
import type { ButaneConfig } from '../../../schemas/ignition/butane/config.ts';
import { type ClcConfig, clcConfig } from '../../../schemas/ignition/clc/config.ts';
import type { ClcTarget } from '../../../schemas/ignition/clc/targets.ts';
import type { SourceValues } from '../../../schemas/ignition/source.ts';
import type { UpgradeNote } from '../../importer.ts';
import { butaneTree, isPlainYaml, saySame } from './butane-text.ts';
import { type ClcUpgradeOptions, upgradeClc } from './clc-to-butane.ts';
import { type HiddenDirectives, hideDirectives } from './directives.ts';
import { type ClcReading, readClc } from './read-clc.ts';

/** Each one costs another upgrade of the whole text. */
const maxBranches = 100;

export interface ReadPart extends ClcReading {
  part: Part;
  /** Set where the text is a config only with its directives hidden. */
  hidden?: HiddenDirectives;
}

export interface ConvertedPart {
  source: SourceValues;
  notes: UpgradeNote[];
}

type Options = ClcUpgradeOptions & { target: ClcTarget };

export function readPart(part: Part, text: string, target: ClcTarget): ReadPart | undefined {
  const reading = readClc({ ...part, text }, target);
  if (reading || !part.isTemplate) return reading && { ...reading, part };
  const hidden = hideDirectives(text);
  const unhidden = readClc({ ...part, text: hidden.text }, target);
  return unhidden && { ...unhidden, part, hidden };
}

/** `undefined` where the part's directives can't be kept. */
export function convertPart(
  { part, config, notes, hidden }: ReadPart,
  options: Options,
): ConvertedPart | undefined {
  const upgraded = upgradeClc(config, { ...options, template: part.isTemplate });
  const { text: _, config: __, ...source } = part.values;
  const all = [...notes, ...upgraded.notes];
  if (!hidden && !part.isInline) return { source: { ...source, config: upgraded.config }, notes: all };
  const text = hidden
    ? aroundDirectives(hidden, config, upgraded.config, options)
    : writeYaml(butaneTree(upgraded.config, part.isTemplate)).text;
  return text === undefined ? undefined : { source: { ...source, text }, notes: all };
}

function aroundDirectives(
  { text, omissions, restore }: HiddenDirectives,
  before: ClcConfig,
  after: ButaneConfig,
  options: Options,
): string | undefined {
  if (omissions.length > maxBranches) return undefined;
  const tree = groupToYaml(clcConfig, before, [], { target: options.target, template: true });
  const patched = patchYaml(text, tree, butaneTree(after, true), byContent).text;
  // An entry has kept its directives if leaving a branch out before the upgrade and after it comes to the same.
  const commutes = (omit: (marked: string) => string): boolean => {
    const reading = readClc({ file: '', text: omit(text), isTemplate: true }, options.target);
    if (!reading) return false;
    const { config } = upgradeClc(reading.config, { ...options, template: true });
    return saySame(omit(patched), writeYaml(butaneTree(config, true)).text, true);
  };
  const isFaithful = isPlainYaml(patched, true) && commutes((whole) => whole) && omissions.every(commutes);
  return isFaithful ? restore(patched) : undefined;
}
