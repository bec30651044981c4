import { type ReactNode, useState } from 'react';
import { counted } from '../../../formats/prose.ts';
import { defaultUser } from '../../../runners/ignition/plan.ts';
import type { SshSettings } from '../../../runners/job.ts';
import { type Access, loginLabels, type Reach } from './access.ts';

interface AccessFieldsProps {
  /** Each node's address, as far as the resource gives it. */
  addresses: ReadonlyMap<string, string>;
  access: Access;
  reach: Reach;
  onChange(changes: Access): void;
}

const placeholders = {
  os_user: defaultUser,
  ssh_port: '22',
  identity_file: 'Your SSH agent',
  bastion: 'user@host:port',
};

export function AccessFields({
  addresses,
  access,
  reach: { where },
  onChange,
}: AccessFieldsProps): ReactNode {
  const [startsOpen] = useState(!where || Object.keys(access).length === 0);
  const typed = new Map(Object.entries(access.addresses ?? {}));
  const nodes = [...addresses];
  const setAddress = (node: string, text: string, inTable = ''): void =>
    // An address that is the table's goes on following the table.
    onChange({
      addresses: Object.fromEntries(
        [...typed.set(node, text)].filter(([name]) => name !== node || text !== inTable),
      ),
    });
  const route = where?.ssh.bastion ? `, through ${where.ssh.bastion.host}` : '';
  return (
    <details className="run-access" open={startsOpen} data-own-undo>
      <summary>
        {where ? `${counted(where.hosts.length, 'host')}, as ${where.ssh.os_user}${route}` : 'Hosts'}
      </summary>
      {nodes.length === 0 ? (
        <label>
          Hosts
          <textarea
            className="mono"
            spellCheck={false}
            placeholder="One or more addresses. Each gets the same config."
            value={typed.get('') ?? ''}
            onChange={({ target }) => setAddress('', target.value)}
          />
        </label>
      ) : (
        <div className="run-fields">
          {nodes.map(([node, inTable]) => (
            <label key={node}>
              Address of {node}
              <input
                className="mono"
                spellCheck={false}
                placeholder="Left out"
                value={typed.get(node) ?? inTable}
                onChange={({ target }) => setAddress(node, target.value, inTable)}
              />
            </label>
          ))}
        </div>
      )}
      <div className="run-fields">
        {(Object.keys(loginLabels) as (keyof SshSettings)[]).map((name) => (
          <label key={name}>
            {loginLabels[name]}
            <input
              spellCheck={false}
              placeholder={placeholders[name]}
              value={access[name] ?? ''}
              onChange={({ target }) => onChange({ [name]: target.value })}
            />
          </label>
        ))}
      </div>
    </details>
  );
}
