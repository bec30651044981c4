import type { Diagnostic } from '../../formats/diagnostic.ts';
import { pathKey } from '../../formats/path.ts';
import { enabledWithoutInstall } from '../machine/install.ts';
import { decimalMode } from '../machine/modes.ts';
import { unindentedValue } from './indent.ts';
import { hostnameKey, quadletAsUnit } from './misplaced.ts';
import { templateWithoutInstall } from './units.ts';

/** The transpilers' codes for the mistake that a rule finds. */
const toolCodes = new Map([
  [decimalMode.code, ['decimal-mode', 'invalid-mode']],
  [enabledWithoutInstall.code, ['no-install-section', 'empty-unit']],
  [templateWithoutInstall.code, ['template-without-install']],
  [unindentedValue.code, ['yaml-syntax']],
  [quadletAsUnit.code, ['unit-type', 'invalid-value']],
  [hostnameKey.code, ['unused-key']],
]);

/** To the transpiler these are only a stray line, a bad name or an unknown key. */
const betterWorded = [unindentedValue, quadletAsUnit, hostnameKey].map(({ code }) => code);

/** Where the transpiler and a rule report one mistake, the transpiler's report stays, since `strict` goes by it, and takes the rule's fix. */
export function withoutRepeats(fromTool: readonly Diagnostic[], advice: readonly Diagnostic[]): Diagnostic[] {
  const all = [...fromTool];
  const indexes = new Map(fromTool.map((found, index) => [keyOf(found.code, found), index]));
  for (const found of advice) {
    const twins = (toolCodes.get(found.code) ?? []).map((code) => indexes.get(keyOf(code, found)));
    const refusal = found.code === 'file-syntax' ? all.findIndex((other) => refusesLine(other, found)) : -1;
    if (all[refusal]) {
      const { line, column, inField, fix } = found;
      all[refusal] = { ...all[refusal], line, column, inField, fix };
      continue;
    }
    const index = twins.find((twin) => twin !== undefined) ?? all.length;
    const twin = all[index];
    const message = betterWorded.includes(found.code) ? found.message : twin?.message;
    all[index] = twin
      ? { ...twin, message: message ?? twin.message, effect: found.effect, fix: found.fix }
      : found;
  }
  return all;
}

/** Ignition reads units too, and points at the start of one that it refuses. */
function refusesLine({ code, message, file, line = 0, path = [] }: Diagnostic, found: Diagnostic): boolean {
  if (code !== 'invalid-unit' || pathKey(path) !== pathKey(found.path ?? [])) return false;
  const inUnit = Number(/Line (\d+) of the unit/.exec(message)?.[1]);
  return found.inField
    ? found.inField.from.line === inUnit
    : file === found.file && line + inUnit === found.line;
}

/** Text inside Terraform code has one line for all its problems, and their messages tell them apart. */
function keyOf(code: string, { file, line, path = [], message }: Diagnostic): string {
  return [code, file, line, pathKey(path), /\bLine \d+:/.exec(message)].join(' ');
}
