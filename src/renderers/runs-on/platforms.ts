import {
  type CloudId,
  cloudIds,
  type PlatformId,
  platformOf,
  type SettingsOf,
} from '../../schemas/runs-on.ts';
import type { RenderedFile } from '../renderer.ts';
import { aws } from './clouds/aws.ts';
import { azure } from './clouds/azure.ts';
import type { CloudWriter } from './clouds/cloud.ts';
import { google } from './clouds/google.ts';
import { hetzner } from './clouds/hetzner.ts';
import { proxmox } from './clouds/proxmox.ts';
import type { Fleet } from './fleet.ts';

export const cloudWriters: { [Id in CloudId]: CloudWriter<Id> } = { aws, google, azure, hetzner, proxmox };

export function cloudOf({ runsOn }: Fleet): CloudId | undefined {
  return cloudIds.find((id) => id === platformOf(runsOn));
}

export function settingsOf<Id extends PlatformId>({ runsOn }: Fleet, id: Id): SettingsOf<Id> {
  return (runsOn[id] ?? {}) as SettingsOf<Id>;
}

/** The script that brings the system's image to a cloud that lacks it. */
export function imageScripts<Id extends CloudId>(fleet: Fleet, id: Id | undefined): RenderedFile[] {
  return [(id && cloudWriters[id].imageScript?.(fleet, settingsOf(fleet, id))) ?? []].flat();
}
