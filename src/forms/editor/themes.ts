import type { editor } from 'monaco-editor/editor';
import './tokens.css';

const palettes = {
  light: {
    base: 'vs',
    text: '24211e',
    paper: 'ffffff',
    comment: '5f5953',
    type: '1d4f91',
    string: '2f6b2f',
    number: 'a23f0a',
    keyword: '7a3aa8',
    variable: 'a23f0a',
  },
  dark: {
    base: 'vs-dark',
    text: 'e6e2dd',
    paper: '171615',
    comment: 'b0aaa2',
    type: '8fbcf5',
    string: 'a3d39c',
    number: 'f5a873',
    keyword: 'cfa8f0',
    variable: 'f5a873',
  },
} as const;

/** The kinds of token that have a colour, here and in `tokens.css`. */
export const tokenKinds = ['comment', 'type', 'string', 'number', 'keyword', 'variable'] as const;

/** Token kinds of single languages, and the kind that each is coloured as. */
export const tokenAliases: Record<string, (typeof tokenKinds)[number]> = {
  key: 'type',
  metatag: 'keyword',
  'attribute.name': 'type',
};

export function defineThemes(editors: typeof editor): void {
  for (const [name, palette] of Object.entries(palettes)) {
    const kinds = [...tokenKinds.map((kind) => [kind, kind] as const), ...Object.entries(tokenAliases)];
    editors.defineTheme(`kindling-${name}`, {
      base: palette.base,
      inherit: false,
      rules: [
        { token: '', foreground: palette.text, background: palette.paper },
        ...kinds.map(([token, kind]) => ({ token, foreground: palette[kind] })),
      ],
      colors: {
        'editor.background': `#${palette.paper}`,
        'editor.foreground': `#${palette.text}`,
        'editorLineNumber.foreground': `#${palette.comment}`,
        'editorLineNumber.dimmedForeground': `#${palette.comment}`,
        // Faint enough that every token stays readable on them.
        'diffEditor.insertedLineBackground': '#2ea0431a',
        'diffEditor.insertedTextBackground': '#2ea0431a',
        'diffEditor.removedLineBackground': '#f851491a',
        'diffEditor.removedTextBackground': '#f851491a',
        'diffEditor.unchangedCodeBackground': '#00000000',
        'editorLineNumber.activeForeground': `#${palette.text}`,
      },
    });
  }
}
