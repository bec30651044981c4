import type { ReactNode } from 'react';
import {
  type Difference,
  type Disk,
  type Drift,
  describeDisk,
  type Survey,
} from '../../../runners/ignition/findings.ts';

export function SurveyView({ survey }: { survey: Survey }): ReactNode {
  const { system, architecture, isLive, installers, disks, interfaces } = survey;
  return (
    <>
      <p>
        {system.name}, {architecture}
        {isLive && ', running from memory'}.{' '}
        {installers.length > 0 ? `It has ${installers.join(' and ')}.` : 'It has no installer.'}
      </p>
      <h4>Disks</h4>
      <ul aria-label="Disks">
        {disks.map((disk) => (
          <li key={disk.path}>
            <DiskFacts disk={disk} />
          </li>
        ))}
      </ul>
      <h4>Interfaces</h4>
      <ul aria-label="Interfaces" className="mono">
        {interfaces.map(({ name, mac, addresses }) => (
          <li key={name}>
            <strong>{name}</strong> {mac} <span className="muted">{addresses.join(' ')}</span>
          </li>
        ))}
      </ul>
    </>
  );
}

export function DiskFacts({ disk }: { disk: Disk }): ReactNode {
  return (
    <span className="run-disk">
      <strong>{describeDisk(disk)}</strong>
      {disk.use && <span className="severity warning">In use: {disk.use}</span>}
      {disk.contents.length === 0 && <span className="muted">No partition or filesystem</span>}
      {disk.contents.map((line, at) => (
        <span key={at} className="mono muted">
          {line}
        </span>
      ))}
    </span>
  );
}

export function DriftView({ drift: { differences, reinstallOnly } }: { drift: Drift }): ReactNode {
  return (
    <>
      {differences.length === 0 && <p>Its files and units are as the config has them.</p>}
      <ul aria-label="Differences">
        {differences.map((difference) => (
          <li key={difference.name}>
            <DifferenceTitle difference={difference} />
            <Diff lines={difference.diff} />
          </li>
        ))}
      </ul>
      <ReinstallOnly parts={reinstallOnly} />
    </>
  );
}

export function DifferenceTitle({
  difference: { name, summary, obstacle },
}: {
  difference: Difference;
}): ReactNode {
  return (
    <span>
      <strong className="mono">{name}</strong> {summary}
      {obstacle && <span className="muted">. It can't be pushed. {obstacle}</span>}
    </span>
  );
}

export function Diff({ lines }: { lines?: string[] }): ReactNode {
  if (!lines?.length) return null;
  return (
    <pre className="run-diff" title="− on the host, + in the config">
      {lines.map((line, at) => (
        <span key={at} data-sign={line[0]}>
          {line}
        </span>
      ))}
    </pre>
  );
}

export function ReinstallOnly({ parts }: { parts: string[] }): ReactNode {
  if (parts.length === 0) return null;
  return (
    <>
      <h4>Not compared, and applied only by a reinstall</h4>
      <ul className="muted run-plain-list">
        {parts.map((part) => (
          <li key={part}>{part}</li>
        ))}
      </ul>
    </>
  );
}
