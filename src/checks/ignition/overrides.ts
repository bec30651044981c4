import { octal } from '../../formats/mode.ts';
import type { Finding, Rule } from '../rule.ts';
import { contentsOf, itemsOf, type Layers, layersBy, type Spot } from './spot.ts';
import { type IgnitionSubject, listOf } from './subject.ts';

export const silentOverride: Rule<IgnitionSubject> = {
  code: 'snippet-overrides',
  effect: 'no-effect',
  summary:
    'A snippet replaces a file, link, unit or drop-in of an earlier config, and the provider says nothing.',
  check: ({ entries, units }) => [
    ...[...entries].flatMap(([path, layers]) => overridesIn(layers, path, 'path', substanceOfEntry)),
    ...[...units].flatMap(([name, layers]) => {
      const dropins = layersBy(itemsOf(layers, 'dropins'), (dropin) => dropin.at('name').text ?? '');
      return [
        ...overridesIn(layers, name, 'name', substanceOfUnit),
        ...[...dropins].flatMap(([dropin, inner]) =>
          overridesIn(inner, `${name}.d/${dropin}`, 'name', substanceOfUnit),
        ),
      ];
    }),
  ],
};

export const silentChange: Rule<IgnitionSubject> = {
  code: 'snippet-changes',
  effect: 'no-effect',
  summary:
    'A snippet gives a file another mode than an earlier config did, or disables or masks a unit that it enabled.',
  check: ({ entries, units }) => [
    ...[...entries].flatMap(([path, layers]) =>
      changesIn(layers, (earlier, later) => {
        const [before, after] = [earlier.at('mode').integer, later.at('mode').integer];
        // New contents are reported as such.
        if (
          before === undefined ||
          after === undefined ||
          before === after ||
          substanceOfEntry(later)?.startsWith('files')
        )
          return undefined;
        return {
          keys: ['mode', 'mode'],
          what: `changes the mode of ${path} to ${octal(after)}, from the ${octal(before)}`,
        };
      }),
    ),
    ...[...units].flatMap(([name, layers]) =>
      changesIn(layers, (earlier, later) => {
        const enabledBy = ['enabled', 'enable'].find((key) => earlier.at(key).flag);
        if (enabledBy && later.at('mask').flag)
          return { keys: [enabledBy, 'mask'], what: `masks ${name}, against the \`enabled\`` };
        const disables = enabledBy && later.at('enabled').flag === false;
        return disables
          ? { keys: [enabledBy, 'enabled'], what: `disables ${name}, against the \`enabled\`` }
          : undefined;
      }),
    ),
  ],
};

type Change = (earlier: Spot, later: Spot) => { keys: [string, string]; what: string } | undefined;

function changesIn(layers: Layers, changeBetween: Change): Finding[] {
  return layers.flatMap((later, index) => {
    const earlier = layers
      .slice(0, index)
      .findLast((layer) => layer.config !== later.config && changeBetween(layer, later));
    const change = earlier && changeBetween(earlier, later);
    if (!earlier || !change || later.at(change.keys[1]).isGuess) return [];
    const { file, line, path } = earlier.at(change.keys[0]).place;
    const message = `This ${change.what} of ${file}:${line}. Remove one, or dismiss this if it is meant.`;
    return [{ ...later.at(change.keys[1]).place, message, related: path && [path] }];
  });
}

/** What an entry puts on the disk. Unset where it only adjusts another, with a mode, say. */
type Substance = (entry: Spot) => string | undefined;

function overridesIn(layers: Layers, what: string, key: string, substanceOf: Substance): Finding[] {
  const filled = layers.length > 1 ? layers.filter((layer) => substanceOf(layer) !== undefined) : [];
  return filled.flatMap((later, index) => {
    const earlier = filled[index - 1];
    if (!earlier || earlier.config === later.config || substanceOf(earlier) === substanceOf(later)) return [];
    const { file, line, path } = earlier.at(key).place;
    const message = `This replaces the ${what} of ${file}:${line}, which never reaches the machine. Remove one, or dismiss this if it is meant.`;
    return [{ ...later.at(key).place, message, related: path && [path] }];
  });
}

function substanceOfEntry(entry: Spot): string | undefined {
  const list = listOf(entry);
  if (list === 'directories') return list;
  const text = list === 'links' ? entry.at('target').text : contentsOf(entry)?.text;
  return text === undefined ? undefined : `${list} ${text}`;
}

function substanceOfUnit(unit: Spot): string | undefined {
  return unit.at('contents').text || unit.at('contents_local').text;
}
