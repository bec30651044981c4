import type { Language, Section } from '../language.ts';
import { ownSection, quadletTypes } from '../quadlet/generator.ts';
import { automountSection, mountSection, swapSection } from './mount-sections.ts';
import { installSection, scopeSection, serviceSection, sliceSection, unitSection } from './sections.ts';
import { pathSection, socketSection, timerSection } from './trigger-sections.ts';
import { unitTypes } from './values.ts';

const ownSections: Record<string, [string, Section]> = {
  service: ['Service', serviceSection],
  timer: ['Timer', timerSection],
  socket: ['Socket', socketSection],
  mount: ['Mount', mountSection],
  automount: ['Automount', automountSection],
  swap: ['Swap', swapSection],
  path: ['Path', pathSection],
  slice: ['Slice', sliceSection],
  scope: ['Scope', scopeSection],
};

/** The section of each type of unit and of Quadlet, with the file that it belongs in. */
export const sectionHomes = new Map([
  ...Object.entries(ownSections).map(([type, [name]]) => [name, `a .${type} unit`] as const),
  ...quadletTypes.map((type) => [ownSection(type), `a .${type} file in /etc/containers/systemd`] as const),
]);

/** By the unit's type, such as `service`. */
export const unitLanguages = new Map(
  unitTypes.map((type): [string, Language] => [
    type,
    {
      name: `systemd ${type}`,
      syntax: 'systemd',
      reader: 'systemd',
      refusal: { effect: 'unit-fails', outcome: 'The unit fails to start.' },
      sections: new Map([
        ['Unit', unitSection],
        ...(ownSections[type] ? [ownSections[type]] : []),
        ['Install', installSection],
      ]),
      foreignSections: sectionHomes,
    },
  ]),
);
