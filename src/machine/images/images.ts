import type { OperatingSystem } from '../../schemas/machine.ts';
import { fcos } from './fcos.ts';
import { flatcar } from './flatcar.ts';
import { type Image, nodesIn } from './image.ts';

/** Only what holds wherever Ignition runs. */
const anySystem: Image = {
  name: 'The system',
  nodes: new Map(nodesIn('/', 'etc/ etc/passwd etc/group usr/ var/')),
  readOnly: [],
  hidden: [],
  empty: [],
  programDirectory: '/usr/local/bin',
  lacks: [],
};

export const images: Record<OperatingSystem, Image> = { flatcar, fcos };

/** The system that a Butane variant is for. A config without one is for Container Linux, or Flatcar after it. */
export function systemOf(variant = 'flatcar'): OperatingSystem | undefined {
  return Object.values(images).find(({ os }) => os === variant)?.os;
}

export function imageOf(os: OperatingSystem | undefined): Image {
  return os ? images[os] : anySystem;
}

/** Whether the image has this unit, or may have it. */
export function mayShip({ units }: Image, name: string): boolean {
  if (!units) return true;
  if (units.absent.some((start) => name.startsWith(start))) return false;
  return (
    units.names.has(name.replace(/@.*\./, '@.')) || units.families.some((start) => name.startsWith(start))
  );
}
