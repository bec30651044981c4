import type { Machine } from '../../schemas/machine.ts';
import type { Rule } from '../rule.ts';
import { type MachineSubject, textsOf, type UnitText } from './subject.ts';

const escaped = /(?<![$\\])\$(\$\{[^{}\n]+\})/g;

export const leftoverEscape: Rule<MachineSubject> = {
  code: 'leftover-escape',
  summary:
    "Terraform's escape `$${…}` is in a script or a command, but the config is no template, so it stays.",
  fixes: 'Removes the extra `$`.',
  check({ machine, siteOf, isRendered }) {
    if (isRendered) return [];
    const suspects = [
      ...scriptsOn(machine).map((script) => ({
        ...script,
        pieces: shellPieces,
        harm: 'the shell reads $$ as its own process ID',
      })),
      ...machine.units
        .flatMap(textsOf)
        .map((unit) => ({ ...unit, pieces: unitPieces, harm: 'systemd passes it on unexpanded' })),
    ];
    return suspects.flatMap(({ text, part, pieces, harm }) => {
      if (!text.includes('$${')) return [];
      const unescaped = (source: string): string =>
        source.replace(pieces, (piece, code?: string) => (code ? piece.replace(escaped, '$1') : piece));
      const [found] = [...text.matchAll(pieces)].flatMap(([, code]) => code?.match(escaped) ?? []);
      if (!found) return [];
      const { place, field } = siteOf(part);
      const edits = typeof field?.value === 'string' && [{ path: field.path, value: unescaped(field.value) }];
      const message = `${found} is how a Terraform template writes ${found.slice(1)}. This config is no template, so ${harm}. Remove one $, or turn the template on.`;
      return [
        { ...place, message, ...(edits && { fix: { title: 'Remove the extra $', edits, guess: true } }) },
      ];
    });
  },
};

/** Comments, here-documents and single quotes can hold text for another program. Only the rest is captured. */
const shellPieces =
  /(?<!\S)#.*|<<(?!<)(?=.*\n)[\s\S]*?(?:\n[ \t]*[A-Z_]+$|$(?![\s\S]))|'[^']*'|("(?:\\.|[^"\\])*"|\$+\{[^{}\n]*\})/gm;

/** The commands that run no shell. To one that does, systemd's own `$$` hands a variable. */
const unitPieces = /^[ \t]*Exec\w+=(?:(?:.*\\\r?\n)*.*sh\b|((?:.*\\\r?\n)*.*))/gm;

function scriptsOn({ entries }: Machine): UnitText[] {
  return entries.flatMap((entry): UnitText[] => {
    const isScript =
      /^#!.*sh\b/.test(entry.text ?? '') || /\.sh$|\/\.(bashrc|bash_profile|profile)$/.test(entry.path);
    return isScript && entry.text ? [{ text: entry.text, part: { of: 'contents', entry } }] : [];
  });
}
