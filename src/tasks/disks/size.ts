import { isExpression } from '../../formats/expression.ts';
import type { Path } from '../../formats/path.ts';
import { type Config, Unwritable } from '../core/config.ts';
import { checked, type Slot, single, strict } from '../core/slot.ts';
import { masked, unmasked } from '../core/template.ts';

const mibIn: Record<string, number> = { m: 1, g: 1024, t: 1024 ** 2 };

/** Units count in powers of two, as partitioning tools do. In a template, `${size}` is a number of MiB. */
export function sizeOf(config: Config, path: Path): Slot {
  const parse = (text: string): number => {
    const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([mgt])(?:i?b)?$/i.exec(text) ?? [];
    return Math.round(Number(amount) * (mibIn[unit.toLowerCase()] ?? 0));
  };
  const advice = 'Enter a size such as `512 MiB`, `20 GiB` or `1.5 TiB`.';
  const read = (): string | undefined => {
    const size = config.get(path);
    if (isExpression(size)) return masked(`\${${size.expr}}`);
    if (typeof size !== 'number' || size === 0) return undefined;
    return size % 256 === 0 && size >= 1024 ? `${size / 1024} GiB` : `${size} MiB`;
  };
  const write = (text: string | undefined): void => {
    const expr = /^\$\{(.+)\}$/.exec(unmasked(text ?? ''))?.[1];
    if (text && !expr && !parse(text)) throw new Unwritable(advice);
    config.set(path, expr ? { expr } : text && parse(text));
  };
  return strict(
    checked(single(read, write), (text) => parse(text) > 0 && Number.isSafeInteger(parse(text)), advice),
  );
}
