import type { ReactNode } from 'react';
import type { RunStatus } from '../../bridge/protocol.ts';
import { Banner } from '../../forms/ui/banner.tsx';
import { Button } from '../../forms/ui/button.tsx';
import type { HostKey } from '../../runners/runner.ts';
import { send } from './bridge.ts';

export function KeyConsent({ run: { id, unknownKeys } }: { run: RunStatus }): ReactNode {
  if (unknownKeys.length === 0) return null;
  const answer = (keys: HostKey[], trusted: boolean): void => {
    for (const { host, fingerprint } of keys) send({ type: 'trust', run: id, host, fingerprint, trusted });
  };
  const trustAll = unknownKeys.length > 1 && (
    <Button onClick={() => answer(unknownKeys, true)}>Trust these {unknownKeys.length}</Button>
  );
  return (
    <div className="key-consent">
      <Banner severity="warning" actions={trustAll}>
        <strong>Unknown host {unknownKeys.length > 1 ? 'keys' : 'key'}.</strong> Compare the fingerprint with
        the host's own. A key that you trust is added to your known_hosts.
      </Banner>
      <ul aria-label="Unknown host keys">
        {unknownKeys.map((key) => (
          <li key={key.host + key.fingerprint} className="toolbar">
            <p className="grow mono">
              <strong>{key.host}</strong> {key.keyType}
              <br />
              {key.fingerprint}
              {key.replacesOld && (
                <span className="severity warning key-note">
                  It is new since the install, and replaces the old key.
                </span>
              )}
            </p>
            <Button aria-label={`Refuse ${key.host}`} onClick={() => answer([key], false)}>
              Refuse
            </Button>
            <Button aria-label={`Trust ${key.host}`} onClick={() => answer([key], true)}>
              Trust
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}
