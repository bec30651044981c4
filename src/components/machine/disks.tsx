import { HardDrive, Layers, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DiskArea, MachineDisk } from '../../schemas/machine.ts';
import { goToField } from '../state/navigation.ts';
import { Row, Section } from './row.tsx';

const icons = { 'boot-disk': HardDrive, disk: HardDrive, device: HardDrive, raid: Layers, luks: Lock };
const nouns = {
  'boot-disk': 'boot disk',
  disk: 'disk',
  device: 'device',
  raid: 'RAID array',
  luks: 'encrypted',
};

export function Disks({ disks }: { disks: readonly MachineDisk[] }): ReactNode {
  const wiped = disks.flatMap(({ device, isWiped, members, areas }) => {
    if (isWiped && !members) return device ?? [];
    return areas.flatMap(({ isWiped, label, number }) =>
      isWiped ? (label ?? `${device}${number ? ` #${number}` : ''}`) : [],
    );
  });
  return (
    <Section
      title="Disks"
      summary={wiped.length > 0 ? `wipes ${wiped.join(', ')}` : 'nothing is wiped'}
      items={disks}
      nameOf={({ device = '' }) => device}
    >
      {(disk) => <Disk disk={disk} />}
    </Section>
  );
}

function Disk({ disk }: { disk: MachineDisk }): ReactNode {
  const { device, type, isWiped, members, areas, field } = disk;
  const isPartlyKnown = type === 'disk' && !isWiped && !areas.some(({ change }) => change === 'kept');
  return (
    <>
      <Row
        icon={icons[type]}
        name={device ?? 'Boot disk'}
        tag={isWiped ? { text: members ? 'made anew' : 'table wiped', tone: 'bad' } : undefined}
        facts={[device && nouns[type], members && `on ${members.join(', ')}`]}
        field={field}
      />
      <ul className="disk" aria-label={`Layout of ${device ?? 'the boot disk'}`}>
        {isPartlyKnown && <li className="area unknown">Other partitions are kept</li>}
        {isWiped && areas.length === 0 && <li className="area wiped unknown">Empty</li>}
        {areas.map((area, index) => (
          <Area key={index} area={area} isOnWipedDisk={isWiped && !members} />
        ))}
      </ul>
    </>
  );
}

function Area({ area, isOnWipedDisk }: { area: DiskArea; isOnWipedDisk: boolean }): ReactNode {
  const { number, label, sizeMiB, change, memberOf, format, mountPath, isWiped, field } = area;
  const isPartition = number !== undefined || label !== undefined;
  // The image's own, which the config leaves alone. Their sizes differ between releases.
  const isMinor = change === 'kept' && !field && !memberOf && mountPath !== '/';
  const name = [number, label].filter(Boolean).join(' ');
  const size = isPartition && change !== 'deleted' && (sizeMiB ? formatMiB(sizeMiB) : 'the rest');
  const holds = memberOf ? `in ${memberOf}` : [format, mountPath].filter(Boolean).join(' on ');
  const fate =
    change === 'deleted'
      ? 'deleted'
      : isWiped
        ? 'wiped'
        : change === 'kept' && format && field
          ? 'kept, or formatted if blank'
          : change;
  const classes = ['area', change, (isWiped || isOnWipedDisk) && 'wiped', isMinor && 'minor'];
  if (isMinor)
    return (
      <li className="area minor" title={name} aria-label={`${name}, kept`}>
        {number}
      </li>
    );
  return (
    // Sizes span five orders of magnitude, and each must stay readable.
    <li
      className={classes.filter(Boolean).join(' ')}
      style={{ flexGrow: Math.max(1, Math.log2(sizeMiB ?? 2 ** 20) - 9) }}
    >
      <button type="button" disabled={!field} onClick={() => field && goToField(field)}>
        {name && <strong className="mono">{name}</strong>}
        {holds && <span className="mono">{holds}</span>}
        <span className="muted">
          {size && `${size} · `}
          <span className="fate">{fate}</span>
        </span>
      </button>
    </li>
  );
}

function formatMiB(size: number): string {
  return size < 1024 ? `${size} MiB` : `${Number((size / 1024).toFixed(1))} GiB`;
}
