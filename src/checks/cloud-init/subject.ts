import { isExpression } from '../../formats/expression.ts';
import { getIn, isRecord, type Path } from '../../formats/path.ts';
import { nodeAt, placeOf } from '../../formats/yaml/nodes.ts';
import {
  type Boot,
  commandsAt,
  itemsAt,
  keepsDefaultUser,
  switchAt,
  userKey,
} from '../../schemas/cloud-init/boot.ts';
import type { CloudInitValues } from '../../schemas/cloud-init/definition.ts';
import type { Resource } from '../../schemas/resource.ts';
import { platformOf } from '../../schemas/runs-on.ts';
import { encodedSite, scalarSite } from '../languages/text-site.ts';
import type { MachineSubject } from '../machine/subject.ts';
import type { Site } from '../site.ts';

export interface CloudInitSubject {
  resource: Resource<CloudInitValues>;
  boot: Boot;
}

/** Where a path of the config was written. A key that is unset would go beside its siblings. */
export function siteAt({ resource: { values }, boot }: CloudInitSubject, path: Path): Site {
  const nearest = nodeAt(boot.root, ...path) ?? nodeAt(boot.root, ...path.slice(0, -1));
  const place = boot.placeAt(nearest ? placeOf(nearest).from : 0);
  const [siblings, key] = [getIn(values, path.slice(0, -1)), path.at(-1)];
  const isInForm = values.text === undefined && isRecord(siblings) && !isExpression(siblings);
  // The form has no field for an older spelling.
  if (!isInForm || typeof key !== 'string' || key.includes('-')) return { place };
  return { place: { ...place, path }, field: { path, value: siblings[key] } };
}

export function machineSubject(subject: CloudInitSubject): MachineSubject {
  const { resource, boot } = subject;
  const { cloud, template, isPart, runsOn } = resource.values;
  return {
    machine: boot.machine,
    siteOf: (part) => siteAt(subject, boot.pathOf(part)),
    textSiteOf(part, text) {
      const path = boot.pathOf(part);
      const [site, node] = [() => siteAt(subject, path), nodeAt(boot.root, ...path)];
      return node?.type === 'scalar' && node.text === text
        ? scalarSite(site, { yaml: boot.text, node, insertions: boot.insertions, placeAt: boot.placeAt })
        : encodedSite(site, text, false);
    },
    commands: [...commandsAt(boot.root, 'bootcmd'), ...commandsAt(boot.root, 'runcmd')],
    isPartial: isPartial(subject),
    hasOtherLogin: hasOtherLogin(subject) || (keepsDefaultUser(boot.root) && getsPlatformKey(subject)),
    isRendered: template?.enabled,
    // Packages and commands add what they like.
    mayHaveMore: true,
    isPlatformKnown: cloud !== undefined || isPart || platformOf(runsOn) !== undefined,
  };
}

/** A cloud gives the default user a key. Bare metal doesn't, and of what Runs on writes, only two clouds do. */
export function getsPlatformKey({ resource: { values } }: CloudInitSubject): boolean {
  const platform = platformOf(values.runsOn);
  return platform ? platform === 'azure' || platform === 'google' : values.cloud !== 'bare-metal';
}

/** It is merged with other configs, or Terraform supplies one of its lists. */
export function isPartial({ resource: { values }, boot: { root } }: CloudInitSubject): boolean {
  const lists = [values.users, values.ssh_authorized_keys, values.write_files];
  return (
    Boolean(values.isPart || (nodeAt(root, 'merge_how') ?? nodeAt(root, 'merge_type'))) ||
    lists.some(isExpression)
  );
}

/** A way in that the machine's users don't show, other than the key that a platform gives the default user. */
export function hasOtherLogin({ resource, boot: { root, text } }: CloudInitSubject): boolean {
  const fetchesKeys = [root, ...itemsAt(root, 'users')].some(
    (user) => nodeAt(user, userKey(user, 'ssh_import_id')) ?? nodeAt(user, 'snapuser'),
  );
  const texts = [text, ...Object.values(resource.parsed?.files ?? {})];
  return (
    fetchesKeys ||
    switchAt(root, 'disable_root') === false ||
    Boolean(
      nodeAt(root, 'chpasswd', 'list') ?? nodeAt(root, 'chpasswd', 'users') ?? nodeAt(root, 'user', 'name'),
    ) ||
    // An agent that lets people in, or a command that installs keys.
    texts.some((one) => /coder[-_]agent|tailscale +up|ssm-agent|\.ssh\/authorized_keys/.test(one))
  );
}
