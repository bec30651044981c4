import type { Diagnostic } from '../../formats/diagnostic.ts';
import { monaco } from '../../forms/editor/monaco.ts';
import { type Help, helpAt, suggestionsAt } from '../../machine/languages/assist.ts';
import { rootField } from '../../project/kinds/definitions.ts';
import { fieldAt } from '../../schemas/walk.ts';
import { ask } from '../engine/engine.ts';
import { fixProblem } from '../state/edits.ts';
import { resourceOf } from '../state/renderings.ts';
import { rangesIn } from './embedded-text.ts';
import { panes } from './file-pane.ts';

monaco.editor.registerCommand('kindling.fix', (_, id: number, problem: Diagnostic) =>
  fixProblem(id, problem),
);

monaco.languages.registerCodeActionProvider('*', {
  provideCodeActions(model, range) {
    const pane = panes.get(model);
    const here =
      pane?.problems.filter(({ line = 1 }) => line >= range.startLineNumber && line <= range.endLineNumber) ??
      [];
    const actions = here.flatMap((problem) => {
      const title = problem.fix?.title;
      return title
        ? [
            {
              title,
              kind: 'quickfix',
              command: { id: 'kindling.fix', title, arguments: [pane?.id, problem] },
            },
          ]
        : [];
    });
    return { actions, dispose: () => undefined };
  },
});

monaco.languages.registerHoverProvider('*', {
  async provideHover(model, position) {
    const pane = panes.get(model);
    const inside = pane?.embedded.at(position);
    const help = inside && helpAt(inside.block.language, inside.block.text, inside.offset);
    if (help) return { range: rangesIn(inside.block)(help), contents: [markdownOf(help)] };
    const path = await pane?.fieldAt(position);
    const resource = pane && resourceOf(pane.id);
    if (!path?.length || !resource) return undefined;
    const { field } = fieldAt(rootField(resource), resource.values, resource.target, path);
    // A row's label is made of the user's text, which must not be read as Markdown.
    const label = field.label.replace(/[^\w\s]/g, '\\$&');
    const usual = field.default === undefined || field.default === '' ? '' : `Default: \`${field.default}\``;
    return { contents: [{ value: [`**${label}**`, field.help, usual].filter(Boolean).join('\n\n') }] };
  },
});

monaco.languages.registerCompletionItemProvider(['yaml', 'hcl'], {
  triggerCharacters: ['.'],
  async provideCompletionItems(model, position) {
    const pane = panes.get(model);
    if (!pane || pane.embedded.at(position)) return undefined;
    const before = pane.content.text.slice(0, pane.content.offsetAt(position));
    // A reference such as `var.name`, or a dashed key, is completed as one word.
    const word = /\w[\w.-]*$/.exec(before.slice(-200))?.[0] ?? '';
    const range = monaco.Range.fromPositions(position.delta(0, -word.length), position);
    const completions = await ask((engine) => engine.complete(pane.id, pane.path, before));
    return {
      suggestions: completions.map(({ label, insert, detail, help }) => ({
        label: { label, description: detail },
        documentation: help && { value: help },
        kind: monaco.languages.CompletionItemKind.Property,
        insertText: insert,
        insertTextRules: insert.includes('$0')
          ? monaco.languages.CompletionItemInsertTextRule.InsertAsSnippet
          : undefined,
        range,
      })),
    };
  },
});

monaco.languages.registerCompletionItemProvider(['yaml', 'plaintext'], {
  triggerCharacters: ['[', '='],
  provideCompletionItems(model, position) {
    const inside = panes.get(model)?.embedded.at(position);
    const found = inside && suggestionsAt(inside.block.language, inside.block.text, inside.offset);
    if (!found) return undefined;
    const { Property, EnumMember } = monaco.languages.CompletionItemKind;
    return {
      suggestions: found.items.map(({ label, insert, help, leadsOn }, rank) => ({
        label,
        documentation: help && markdownOf(help),
        kind: help ? Property : EnumMember,
        insertText: insert,
        sortText: String(rank).padStart(3, '0'),
        range: rangesIn(inside.block)(found),
        command: leadsOn ? { id: 'editor.action.triggerSuggest', title: 'Suggest a value' } : undefined,
      })),
    };
  },
});

function markdownOf({ title, paragraphs }: Help): monaco.IMarkdownString {
  return { value: [`**\`${title}\`**`, ...paragraphs].join('\n\n') };
}
