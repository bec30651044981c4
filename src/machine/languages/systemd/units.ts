import type { Language, Section } from '../language.ts';
import { ownSection, quadletTypes } from '../quadlet/generator.ts';
import * as sections from './sections.ts';
import { unitTypes } from './values.ts';

const ownSections: Record<string, [string, Section]> = {
  service: ['Service', sections.serviceSection],
  timer: ['Timer', sections.timerSection],
  socket: ['Socket', sections.socketSection],
  mount: ['Mount', sections.mountSection],
  automount: ['Automount', sections.automountSection],
  swap: ['Swap', sections.swapSection],
  path: ['Path', sections.pathSection],
  slice: ['Slice', sections.sliceSection],
  scope: ['Scope', sections.scopeSection],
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
        ['Unit', sections.unitSection],
        ...(ownSections[type] ? [ownSections[type]] : []),
        ['Install', sections.installSection],
      ]),
      foreignSections: sectionHomes,
    },
  ]),
);
