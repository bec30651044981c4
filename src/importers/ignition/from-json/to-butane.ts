import { getIn, type Values } from '../../../formats/path.ts';
import { childOf, existsIn } from '../../../schemas/field.ts';
import { butaneConfig } from '../../../schemas/ignition/butane/config.ts';
import { butaneFields } from '../../../schemas/ignition/butane/fields.ts';
import { generalSpec, type Spec, specName, specs } from '../../../schemas/ignition/butane/specs.ts';
import type { UpgradeNote } from '../../importer.ts';
import { EmbeddedFiles } from './embedded.ts';
import { JsonReader, jsonPath, type Reshaper } from './read-json.ts';

const sourceOnly = new Set(
  'variant metadata openshift bootdevice grub trees inline local contentslocal sshauthorizedkeyslocal withmountunit'.split(
    ' ',
  ),
);

/** The Butane spec that gives Ignition 3.`minor`. The JSON doesn't name its OS, so Flatcar takes a hint. */
export function specFor(minor: number, json: Values): Spec | undefined {
  const volumes = getIn(json, ['storage', 'luks']);
  const usesClevis = /"(tang|tpm2|pin)":/.test(JSON.stringify(volumes ?? []));
  const seemsFlatcar = !usesClevis && /flatcar|locksmithd|update-engine/i.test(JSON.stringify(json));
  const flatcar = specs.find(({ variant, ignition }) => variant === 'flatcar' && ignition === minor);
  return (seemsFlatcar && flatcar) || generalSpec(minor);
}

export function toButane(json: Values, spec: Spec, notes: UpgradeNote[]): Values {
  const scope = { target: specName(spec) };
  const embedded = new EmbeddedFiles();
  const reshape: Reshaper['reshape'] = (object, field, path) => {
    if (path.length <= 1) return { ...object, version: undefined };
    if (object.name && typeof object.id === 'number') {
      // Merging a snippet's owner into a config's can leave both.
      const why = `Ignition refuses an owner with both a name and an ID, so only the ID ${object.id} is kept.`;
      notes.push({ outcome: 'dropped', what: jsonPath([...path, 'name']), why });
      return { ...object, name: undefined };
    }
    const inline = childOf(field, 'inline');
    if (!inline) return object;
    // The first spec embeds text, but compresses none.
    const read = spec.level === 0 ? 'uncompressedTextOf' : 'textOf';
    const text = existsIn(inline, scope) ? embedded[read](object, path) : undefined;
    const { source, compression, ...rest } = object;
    return text === undefined
      ? { source, compression: compression || undefined, ...rest }
      : { inline: text, ...rest };
  };
  // A MachineConfig has no other variant to turn to, so what Butane forbids in it stays, with its error.
  const fields = spec.wrapper ? butaneFields : butaneConfig;
  const values = new JsonReader(scope, { sourceOnly, reshape }, notes).read(fields, json, []);
  return { variant: spec.variant, version: spec.version, ...(values as Values) };
}
