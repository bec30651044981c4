import type { Fix } from '../../formats/diagnostic.ts';
import type { Values } from '../../formats/path.ts';
import { quadletTypeOf } from '../../machine/languages/quadlet/generator.ts';
import type { Rule } from '../rule.ts';
import type { Spot } from './spot.ts';
import { type IgnitionSubject, itemsAt } from './subject.ts';
import { editFor, fixInText, inSource } from './text-edits.ts';

export const quadletAsUnit: Rule<IgnitionSubject> = {
  code: 'quadlet-as-unit',
  summary:
    'A Quadlet is listed under `systemd`, where Butane refuses it. It is a file, from which Podman makes a unit.',
  fixes: 'Moves it to a file in `/etc/containers/systemd`.',
  check: (subject) =>
    itemsAt(subject.configs, 'systemd', 'units').flatMap((unit) => {
      const name = unit.at('name').text ?? '';
      // A .network may be systemd-networkd's.
      const isNetworkd = unit.at('contents').text?.includes('[Match]');
      if (subject.dialect !== 'butane' || !quadletTypeOf(name) || isNetworkd) return [];
      const path = `/etc/containers/systemd/${name}`;
      const [inline, local] = [unit.at('contents').text, unit.at('contents_local').text];
      const isMovable = (inline ?? local) !== undefined && !unit.at('dropins').isSet && !unit.at('mask').flag;
      const file = { path, mode: 0o644, contents: inline === undefined ? { local } : { inline } };
      const message = `${name} is a Quadlet, and no unit. Write it as the file ${path}, and Podman makes its service.`;
      return [
        {
          ...unit.at('name').place,
          message,
          fix: isMovable ? intoFile(unit, file, 'Move it to a file', subject) : undefined,
        },
      ];
    }),
};

export const hostnameKey: Rule<IgnitionSubject> = {
  code: 'hostname-key',
  effect: 'no-effect',
  summary: "`hostname` is cloud-config's key, which Butane warns of and ignores.",
  fixes: 'Writes `/etc/hostname` in its place.',
  check: (subject) =>
    subject.configs.flatMap((config) => {
      const spot = config.root.at('hostname');
      if (subject.dialect !== 'butane' || !spot.text || !spot.entry) return [];
      const file = { path: '/etc/hostname', mode: 0o644, contents: { inline: spot.text } };
      const { sourceOffset, fieldOf } = config.reading;
      const message = 'Butane has no `hostname`, and ignores it. Write the name to the file /etc/hostname.';
      const place = config.placeAt(sourceOffset(spot.entry.keyNode.from), fieldOf(spot.path));
      return [{ ...place, message, fix: intoFile(spot, file, 'Write /etc/hostname', subject) }];
    }),
};

/** It edits the text, since no form holds a key that Butane doesn't know. */
function intoFile(
  spot: Spot,
  file: Values & { path: string },
  title: string,
  { entries }: IgnitionSubject,
): Fix | undefined {
  const { config } = spot;
  if (entries.has(file.path) || !spot.isLiteral) return undefined;
  const files = config.root.at('storage', 'files');
  const edits = [editFor(spot, undefined), editFor(files.at(files.items.length), file)].map(
    (edit) => edit && inSource(edit, config),
  );
  return edits.every((edit) => edit !== undefined) ? fixInText(config, title, edits) : undefined;
}
