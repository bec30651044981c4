import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { defaultUser, parseBastion, type Target, targetsOf } from '../../../runners/ignition/plan.ts';
import { hostsSchema, type SshSettings, sshSchema } from '../../../runners/job.ts';
import { useWorkspace } from '../../state/workspace.ts';

/** How this user reaches a resource's hosts, as typed. It is this browser's, and no part of the project. */
export interface Access extends Partial<Record<keyof SshSettings, string>> {
  /** By node. Without a nodes table, the list of hosts is under the empty name. */
  addresses?: Record<string, string>;
}

export interface Reach {
  targets: Target[];
  /** Unset while there is a problem, or no host. */
  where?: { kind: 'ignition'; hosts: string[]; ssh: SshSettings };
  problem?: string;
}

export const loginLabels = {
  os_user: 'User',
  ssh_port: 'Port',
  identity_file: 'Identity file',
  bastion: 'Bastion',
};

const useStored = create(persist<Record<string, Access>>(() => ({}), { name: 'kindling.access' }));
const noAccess: Access = {};

export function useAccess(id: number): [Access, (changes: Access) => void] {
  const key = `${useWorkspace(({ projectId }) => projectId)} ${id}`;
  const access = useStored((stored) => stored[key] ?? noAccess);
  return [access, (changes) => useStored.setState({ [key]: { ...access, ...changes } })];
}

export function reachOf(inTable: ReadonlyMap<string, string>, { addresses = {}, ...login }: Access): Reach {
  const targets = targetsOf(inTable, new Map(Object.entries(addresses)));
  const typed = (name: keyof SshSettings): string | undefined => login[name]?.trim() || undefined;
  const [port, bastion] = [typed('ssh_port'), typed('bastion')];
  const ssh = sshSchema.safeParse({
    os_user: typed('os_user') ?? defaultUser,
    ssh_port: port && Number(port),
    identity_file: typed('identity_file'),
    bastion: bastion && parseBastion(bastion),
  });
  const [loginIssue] = ssh.error?.issues ?? [];
  if (loginIssue)
    return {
      targets,
      problem: `${loginLabels[loginIssue.path[0] as keyof SshSettings]}: ${loginIssue.message}`,
    };
  if (!ssh.data || targets.length === 0) return { targets };

  const hosts = targets.map(({ host }) => host);
  const [issue] = hostsSchema.safeParse(hosts).error?.issues ?? [];
  if (!issue) return { targets, where: { kind: 'ignition', hosts, ssh: ssh.data } };
  return {
    targets,
    problem: issue.path.length > 0 ? `"${hosts[Number(issue.path[0])]}": ${issue.message}` : issue.message,
  };
}
