import { isRecord, type Path } from '../../formats/path.ts';
import { cleanPath } from '../../formats/unix-path.ts';
import type { Config } from './config.ts';
import { type Format, unitPattern } from './format.ts';
import type { Part } from './parts.ts';

/** A command of `runcmd`, in either of its shapes. */
interface Command {
  row: Path;
  text: string;
  replace(text: string): void;
}

/** A line that does nothing but call systemctl: up to its verb, and the words after it. */
const systemctlLine =
  /^([ \t]*(?:sudo )?systemctl(?: +--(?!user|global)[\w-]+)* +(?:enable|start|restart))((?: +[^\s;&|#<>]+)+)[ \t]*(\n|$)/gm;

/** cloud-init has no key for units. They are files like any other, and commands enable them. */
export const writeFiles: Format = {
  partsOf({ write_files: rows }) {
    const parts = (Array.isArray(rows) ? rows : []).flatMap((file: unknown, index): Part[] => {
      if (!isRecord(file) || typeof file.path !== 'string') return [];
      const row = ['write_files', index];
      const isPlain =
        !file.append && (file.encoding ?? 'text/plain') === 'text/plain' && !isRecord(file.content);
      return [
        {
          path: cleanPath(`/${file.path}`),
          type: 'file',
          row,
          textAt: isPlain ? [...row, 'content'] : undefined,
        },
      ];
    });
    return new Map(parts.map((part) => [part.path, part]));
  },
  addFile(config, path, content, { mode, enabled } = {}) {
    config.add(['write_files'], { path, ...(mode !== undefined && { permissions: mode }), content });
    const [, name] = unitPattern.exec(path) ?? [];
    if (name && enabled) this.setEnabled(config, name, true);
  },
  unit: (config, name) => commandsOf(config).find(({ text }) => text && without(text, name) === '')?.row,
  isEnabled: (config, name) =>
    commandsOf(config).some(({ text }) =>
      [...text.matchAll(/\bsystemctl(?: +--[\w-]+)* +enable +([^\n;&|#]*)/g)].some(([, words = '']) =>
        words.split(' ').some((word) => isNameOf(name, word)),
      ),
    ),
  setEnabled(config, name, isOn) {
    // Commands run late in the first boot, when systemd has chosen what to start.
    if (isOn && !this.isEnabled(config, name))
      config.add(['runcmd'], { line: `systemctl enable --now ${name}` });
    if (isOn) return;
    for (const { row, text, replace } of commandsOf(config).toReversed()) {
      const rest = without(text, name);
      if (rest !== text && rest === '') config.remove(row);
      else if (rest !== text) replace(rest);
    }
  },
  renameUnit(config, name, next) {
    for (const { text, replace } of commandsOf(config)) {
      const renamed = text.replace(/\bsystemctl [^\n;&|#]*/g, (call) =>
        call.replace(/(?<= )\S+/g, (word) => (isNameOf(name, word) ? next : word)),
      );
      if (renamed !== text) replace(renamed);
    }
  },
};

function commandsOf(config: Config): Command[] {
  return config.rows(['runcmd']).map((row) => {
    const words = config.rows([...row, 'words']).map((word) => config.text(word) ?? ' ');
    if (words.length === 0)
      return {
        row,
        text: config.text([...row, 'line']) ?? '',
        replace: (text) => config.set([...row, 'line'], text),
      };
    // Words with spaces in them couldn't be told apart again.
    const text = words.some((word) => /\s/.test(word)) ? '' : words.join(' ');
    return { row, text, replace: (next) => config.set([...row, 'words'], next.split(' ')) };
  });
}

function isNameOf(unit: string, word: string): boolean {
  return word === unit || `${word}.service` === unit;
}

/** A command that no longer starts a unit, as far as its plain calls of systemctl go. */
function without(text: string, name: string): string {
  return text.replace(systemctlLine, (line, start: string, all: string, end: string) => {
    const words = all.trim().split(/ +/);
    const rest = words.filter((word) => !isNameOf(name, word));
    if (rest.length === words.length) return line;
    return rest.every((word) => word.startsWith('-')) ? '' : `${start} ${rest.join(' ')}${end}`;
  });
}
