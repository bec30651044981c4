import type { Path } from '../../formats/path.ts';
import type { BootFault, BootStep } from '../../schemas/machine.ts';
import type { Item } from './config.ts';

/** The way from a value in the Ignition JSON back to where it was written. */
export type Trace = (path: Path) => Pick<BootFault, 'origin' | 'field'>;

export type FaultCode =
  | 'account-exists'
  | 'bad-account'
  | 'bad-merge'
  | 'bad-mount-path'
  | 'bad-partition'
  | 'broken-hard-link'
  | 'config-replaced'
  | 'filesystem-exists'
  | 'hash-mismatch'
  | 'hidden-path'
  | 'inherited-gzip'
  | 'missing-device'
  | 'needs-overwrite'
  | 'no-root'
  | 'not-gzip'
  | 'path-conflict'
  | 'read-only-path'
  | 'small-array'
  | 'unknown-group'
  | 'unknown-owner';

type Details = Partial<Pick<BootFault, 'effect' | 'missingFrom' | 'remedy'>>;

/** What goes wrong in one rehearsal. Ignition ends at the first fault; we go on, to show them all at once. */
export class Log {
  readonly faults: BootFault[] = [];
  step: BootStep = 'fetch';

  constructor(readonly trace: Trace) {}

  /** Reports the value that `steps` lead to inside an item. Unless `details` say otherwise, the boot stops. */
  add(code: FaultCode, item: Item, steps: Path, message: string, details: Details = {}): void {
    const { at, isEmbedded } = item;
    const { remedy, ...rest } = details;
    this.faults.push({
      code,
      step: this.step,
      effect: 'boot-stops',
      message: isEmbedded ? `In the config that this embeds: ${message}` : message,
      ...(at && this.trace(isEmbedded ? at : [...at, ...steps])),
      ...rest,
      ...(remedy && !isEmbedded && { remedy }),
    });
  }

  fieldOf({ at }: Item): Path | undefined {
    return at && this.trace(at).field;
  }
}
