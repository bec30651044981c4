import type { Path } from '../../formats/path.ts';
import { configForm } from '../../schemas/cloud-init/config.ts';
import { isEmpty } from '../../schemas/fit.ts';
import type { Config } from '../core/config.ts';

/** Each file and command, and each other setting that is set. */
export function cloudInitParts(config: Config): { name: string; row: Path }[] {
  const words = (row: Path) =>
    config
      .rows([...row, 'words'])
      .map((word) => config.text(word))
      .join(' ');
  const nameOf = (row: Path): string =>
    ['path', 'line', 'device'].flatMap(
      (key) =>
        config
          .text([...row, key])
          ?.trim()
          .split('\n') ?? [],
    )[0] ?? words(row);
  const own = Object.entries(configForm.children).flatMap(([key, { label }]) => {
    if (/^(write_files|runcmd|bootcmd|fs_setup)$/.test(key) && config.rows([key]).length > 0)
      return config.rows([key]).map((row) => ({ row, name: nameOf(row) || 'No name' }));
    return isEmpty(config.get([key])) ? [] : { row: [key], name: label };
  });
  const text = ['network', 'text'];
  return config.get(text) === undefined ? own : [...own, { row: text, name: 'Network config' }];
}
