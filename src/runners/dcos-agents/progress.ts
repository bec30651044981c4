import { failedPrefix, stepPrefix, steps } from '../../renderers/dcos-agents/shell-functions.ts';
import { LineSplitter } from '../lines.ts';
import type { Check, Outcome } from '../runner.ts';
import { passedPrefix } from './check-script.ts';

const stepNames: readonly string[] = Object.values(steps);
const lastSteps: readonly string[] = [steps.installing, steps.upgrading];
const mostChecks = 10;

/** Follows a script through the lines that it announces. */
export class Progress {
  step: string | undefined;
  readonly checks: Check[] = [];
  private readonly lines = new LineSplitter();

  /** From here on the output is the installer's, and nothing in it is believed. */
  get inInstaller(): boolean {
    return lastSteps.includes(this.step ?? '');
  }

  push(chunk: Uint8Array): void {
    if (this.inInstaller) return;
    for (const line of this.lines.push(chunk)) {
      if (line.startsWith(stepPrefix) && !this.inInstaller) this.announce(line.slice(stepPrefix.length, 500));
    }
  }

  private announce(text: string): void {
    if (stepNames.includes(text)) this.step = text;
    const prefix = [passedPrefix, failedPrefix].find((one) => text.startsWith(one));
    if (prefix && this.checks.length < mostChecks) {
      this.checks.push({ passed: prefix === passedPrefix, text: text.slice(prefix.length) });
    }
  }

  /** What it means that the script ended with this exit status. */
  outcome(status: number): Outcome {
    const failures = this.checks.filter(({ passed }) => !passed).map(({ text }) => text);
    if (failures.length > 0) return { state: 'failed', message: failures.join(' ') };
    if (status === 0) return { state: this.step === steps.alreadyInstalled ? 'already-installed' : 'done' };
    const what = this.step === steps.upgrading ? 'upgrade' : this.inInstaller ? 'installer' : 'script';
    return {
      state: 'failed',
      message: `The ${what} failed with exit status ${status}. Its output says why.`,
    };
  }
}
