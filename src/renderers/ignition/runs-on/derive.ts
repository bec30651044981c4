import type { Diagnostic } from '../../../formats/diagnostic.ts';
import { scriptedIds, systemIn } from '../../../schemas/ignition/runs-on.ts';
import { variantOf } from '../../../schemas/ignition/source.ts';
import { type PlatformId, platformOf, type SettingsOf, systemNames } from '../../../schemas/runs-on.ts';
import type { RenderedFile, Rendering } from '../../renderer.ts';
import { withPlatformAdded } from '../../runs-on/derive.ts';
import { cloudOf, cloudWriters, imageScripts, settingsOf } from '../../runs-on/platforms.ts';
import { diskOf } from '../../runs-on/script.ts';
import type { IgnitionResource } from '../resource/parts.ts';
import { type IgnitionFleet, ignitionFleet } from './fleet.ts';
import { install } from './install.ts';
import { ipxe } from './ipxe.ts';
import { iso } from './iso.ts';
import { libvirt } from './libvirt.ts';
import { qemu } from './qemu.ts';

type ScriptedId = (typeof scriptedIds)[number];
type ScriptWriter<Id extends ScriptedId> = (fleet: IgnitionFleet, settings: SettingsOf<Id>) => RenderedFile[];

const scriptWriters: { [Id in ScriptedId]: ScriptWriter<Id> } = { qemu, libvirt, iso, ipxe, install };

/** The derived files of the chosen platform. */
export function platformScripts(fleet: IgnitionFleet): RenderedFile[] {
  const scriptsOf = <Id extends ScriptedId>(id: Id): RenderedFile[] =>
    scriptWriters[id](fleet, settingsOf(fleet, id));
  const scripted = scriptedIds.find((id) => id === platformOf(fleet.runsOn));
  return scripted ? scriptsOf(scripted) : imageScripts(fleet, cloudOf(fleet));
}

export function onPlatform(
  resource: IgnitionResource,
  sources: readonly RenderedFile[],
  rendering: Rendering,
): Rendering {
  const { values } = resource;
  const id = platformOf(values.runsOn);
  if (!id) return rendering;
  if (!systemIn(values)) {
    const message = `Runs on knows the images of Flatcar and Fedora CoreOS, and this config is for ${variantOf(values)?.label}.`;
    const problem: Diagnostic = { severity: 'error', code: 'platform-system', message, path: ['runsOn', id] };
    return { ...rendering, diagnostics: [...rendering.diagnostics, problem] };
  }
  const fleet = ignitionFleet(resource);
  return withPlatformAdded(fleet, values.cloud, rendering, {
    files: platformScripts(fleet),
    diagnostics: [...flatcarLimits(fleet, id), ...otherImage(fleet, sources)],
  });
}

function flatcarLimits(fleet: IgnitionFleet, id: PlatformId): Diagnostic[] {
  if (fleet.system !== 'flatcar') return [];
  const advice = (message: string): Diagnostic[] => [
    { severity: 'advice', code: 'platform-limit', message, path: ['runsOn', id] },
  ];
  if (id === 'iso')
    return advice(
      "Flatcar's ISO can't hold a config. The script downloads it, and prints the way to install.",
    );
  if (id === 'ipxe' && (fleet.runsOn.ipxe?.disk || fleet.members.some(diskOf)))
    return advice(
      'Flatcar runs from memory after iPXE, whatever disk is named. Install it from the Run tab then.',
    );
  return [];
}

/** The form changes both at once, but an edit of the config's text changes no other file. */
function otherImage(fleet: IgnitionFleet, sources: readonly RenderedFile[]): Diagnostic[] {
  const { system, cloudFile } = fleet;
  const [cloud, other] = [cloudOf(fleet), system === 'fcos' ? 'flatcar' : 'fcos'] as const;
  if (!cloud) return [];
  const code = sources.find(({ path }) => path === cloudFile)?.text ?? '';
  const { imageSigns } = cloudWriters[cloud];
  if (!code.includes(imageSigns[other]) || code.includes(imageSigns[system])) return [];
  const message = `${cloudFile} boots ${systemNames[other]}, but the config is for ${systemNames[system]}. Change its image, or choose no platform and then this one again.`;
  return [{ severity: 'warning', code: 'platform-image', message, path: ['runsOn', cloud] }];
}
