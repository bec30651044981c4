import type { Machine, MachinePart, MachineUnit } from '../../schemas/machine.ts';
import type { TextSite } from '../languages/text-site.ts';
import type { Site } from '../site.ts';

/** A machine, whichever kind of resource made it. */
export interface MachineSubject {
  machine: Machine;
  siteOf(part: MachinePart): Site;
  /** For findings inside the text of a file, a unit or a drop-in. */
  textSiteOf(part: MachinePart, text: string): TextSite;
  /** Shell commands that run outside any unit, and may change or move what the config writes. */
  commands?: string[];
  /** The config is a snippet, or pulls in one that can't be seen, so what it lacks may come from there. */
  isPartial?: boolean;
  /** A template may add units and files, or give them other names than those that we see. */
  mayHaveMore?: boolean;
  /** The key that enables a unit. */
  switchOf?(unit: MachineUnit): Site | undefined;
  /** There is a way in that `machine` doesn't show, such as keys that the cloud hands over. */
  hasOtherLogin?: boolean;
  /** Terraform has rendered the config, so any `${…}` that is left was escaped on purpose. */
  isRendered?: boolean;
  /** Where the machine runs is known, so one that has no `limit` needn't keep to EC2's. */
  isPlatformKnown?: boolean;
  /** Modes are read as octal with or without a zero, so 0620 can't have been typed as 400. */
  hasOctalModes?: boolean;
}

export interface UnitText {
  text: string;
  part: MachinePart;
}

/** A unit's own text, then that of its drop-ins. */
export function textsOf(unit: MachineUnit): UnitText[] {
  const dropins = unit.dropins.flatMap(({ contents }, index): UnitText[] =>
    contents ? [{ text: contents, part: { of: 'dropin-contents', unit, index } }] : [],
  );
  return unit.contents ? [{ text: unit.contents, part: { of: 'unit-contents', unit } }, ...dropins] : dropins;
}
