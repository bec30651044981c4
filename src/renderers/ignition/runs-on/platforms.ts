import {
  type CloudId,
  cloudIds,
  platformOf,
  type ScriptedId,
  type SettingsOf,
  scriptedIds,
} from '../../../schemas/ignition/runs-on.ts';
import type { RenderedFile } from '../../renderer.ts';
import type { IgnitionResource } from '../resource/parts.ts';
import { aws } from './clouds/aws.ts';
import { azure } from './clouds/azure.ts';
import type { CloudWriter } from './clouds/cloud.ts';
import { google } from './clouds/google.ts';
import { hetzner } from './clouds/hetzner.ts';
import { proxmox } from './clouds/proxmox.ts';
import { type Fleet, fleetOf } from './fleet.ts';
import { install } from './scripts/install.ts';
import { ipxe } from './scripts/ipxe.ts';
import { iso } from './scripts/iso.ts';
import { libvirt } from './scripts/libvirt.ts';
import { qemu } from './scripts/qemu.ts';

type Settings = { [Id in ScriptedId | CloudId]?: SettingsOf<Id> };
type ScriptWriter<Id extends ScriptedId> = (fleet: Fleet, settings: SettingsOf<Id>) => RenderedFile[];

const scriptWriters: { [Id in ScriptedId]: ScriptWriter<Id> } = { qemu, libvirt, iso, ipxe, install };

export const cloudWriters: { [Id in CloudId]: CloudWriter<Id> } = { aws, google, azure, hetzner, proxmox };

export function scriptedPlatformOf({ values }: IgnitionResource): ScriptedId | undefined {
  return scriptedIds.find((id) => id === platformOf(values.runsOn));
}

export function cloudOf({ values }: IgnitionResource): CloudId | undefined {
  return cloudIds.find((id) => id === platformOf(values.runsOn));
}

export function settingsOf<Id extends ScriptedId | CloudId>(
  { values }: IgnitionResource,
  id: Id,
): SettingsOf<Id> {
  const settings: Settings = values.runsOn ?? {};
  return (settings[id] ?? {}) as SettingsOf<Id>;
}

/** The derived files of the chosen platform. */
export function platformScripts(resource: IgnitionResource): RenderedFile[] {
  const scriptsOf = <Id extends ScriptedId>(id: Id): RenderedFile[] =>
    scriptWriters[id](fleetOf(resource), settingsOf(resource, id));
  const imageScriptOf = <Id extends CloudId>(id: Id): RenderedFile[] =>
    [cloudWriters[id].imageScript?.(fleetOf(resource), settingsOf(resource, id)) ?? []].flat();
  const [scripted, cloud] = [scriptedPlatformOf(resource), cloudOf(resource)];
  if (scripted) return scriptsOf(scripted);
  return cloud ? imageScriptOf(cloud) : [];
}
