import { prefixOf } from '../../schemas/ignition/local-files.ts';
import { encodedSite, fileSite, scalarSite, type TextSite } from '../languages/text-site.ts';
import type { Site } from '../site.ts';
import type { Spot } from './spot.ts';
import { type IgnitionSubject, itemsAt } from './subject.ts';

/** Where a text on the machine was written. `spot` is its entry's contents, where an entry spells it out. */
export function textSite(
  { configs, resource }: IgnitionSubject,
  spot: Spot | undefined,
  site: () => Site,
  text: string,
): TextSite {
  const others = (): Spot[] => [
    ...(spot?.items.map((piece) => piece.at('inline')) ?? []),
    ...itemsAt(configs, 'storage', 'files').map((file) => file.at('contents', 'inline')),
    ...itemsAt(configs, 'networkd', 'units')
      .flatMap((unit) => [unit, ...unit.at('dropins').items])
      .map((unit) => unit.at('contents')),
  ];
  const local = (): TextSite | undefined => {
    const files = [...(resource.values.localFiles ?? []).entries()].filter(([, file]) => file.text === text);
    const named = spot?.text ?? spot?.at('contents_local').text;
    const [index, file] = files.find(([, { path }]) => path === named) ?? files[0] ?? [];
    if (index === undefined || !file?.path) return undefined;
    return fileSite(
      prefixOf(resource.values) + file.path,
      { path: ['localFiles', index, 'text'], value: text },
      text,
    );
  };
  if (spot?.text === text) return inlineSite(spot);
  const found =
    local() ??
    others()
      .filter((other) => other.text === text)
      .map(inlineSite)[0];
  return found ?? encodedSite(site, text, spot?.isLiteral === false);
}

function inlineSite(spot: Spot): TextSite {
  const { config, node } = spot;
  const site = (): Site => spot.site;
  const { text: yaml, insertions, sourceOffset, heldAs } = config.reading;
  if (node?.type !== 'scalar') return encodedSite(site, '', true);
  const inScalar = scalarSite(site, {
    yaml,
    node,
    insertions,
    placeAt: (offset) => config.placeAt(sourceOffset(offset), []),
  });
  if (heldAs === 'form') return inScalar;
  return {
    ...inScalar,
    // The field is then the whole config, and not this text.
    finding(range, message, fix) {
      const { inField: _, ...found } = inScalar.finding(range, message, fix);
      return found;
    },
  };
}
