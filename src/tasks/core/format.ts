import type { Path, Values } from '../../formats/path.ts';
import type { Config } from './config.ts';
import { type Part, partsOf } from './parts.ts';

/** How a kind of config holds files, and says which units start. */
export interface Format {
  partsOf(values: Values, form: Path): Map<string, Part>;
  /** `row` has the fields that Butane would give it, such as `mode` or `enabled`. */
  addFile(config: Config, path: string, contents: string, row?: Values): void;
  /** The row that is about this unit alone. */
  unit(config: Config, name: string): Path | undefined;
  isEnabled(config: Config, name: string): boolean;
  setEnabled(config: Config, name: string, isOn: boolean): void;
  renameUnit(config: Config, name: string, next: string): void;
}

export const unitPattern = /^\/etc\/systemd\/system\/([^/]+?)(?:\.d\/([^/]+))?$/;

export const butane: Format = {
  partsOf,
  addFile(config, path, contents, row) {
    const [, name, dropin] = unitPattern.exec(path) ?? [];
    const units = config.at('systemd', 'units');
    const unit = name && config.unit(name);
    if (!name)
      config.add(config.at('storage', 'files'), {
        path,
        mode: 0o644,
        ...row,
        contents: { inline: contents },
      });
    else if (!dropin) config.add(units, { name, ...row, contents });
    else if (unit) config.add([...unit, 'dropins'], { name: dropin, contents });
    else config.add(units, { name, dropins: [{ name: dropin, contents }] });
  },
  unit: (config, name) => config.rowWith(config.at('systemd', 'units'), 'name', name),
  isEnabled(config, name) {
    const row = config.unit(name);
    return row !== undefined && config.get([...row, 'enabled']) === true;
  },
  setEnabled: (config, name, isOn) => config.setUnit(name, 'enabled', isOn || undefined),
  renameUnit(config, name, next) {
    const row = config.unit(name);
    if (row) config.set([...row, 'name'], next);
  },
};
