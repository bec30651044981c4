import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { Range } from '../../formats/spans.ts';
import { offsetsIn, type SpannedText, spanAt } from '../../formats/spans.ts';
import type { Field } from '../../schemas/field.ts';
import type { PlaceholderLines, RenderedFile } from '../renderer.ts';
import { type ConfigFileResource, configFileOf } from './config-file.ts';
import { expandSources } from './expand.ts';
import { previewFileName } from './file-names.ts';
import { marked, missingValues, placeholderLines } from './placeholders.ts';

/** The text that one machine boots from. */
export interface UserData {
  node?: string;
  file: RenderedFile;
  /** Where template values went into `file`. */
  insertions?: readonly Range[];
  /** Moves a diagnostic from a line of `file` to the source line and the field behind it. */
  trace(diagnostic: Diagnostic): Diagnostic;
}

export interface AllUserData {
  userData: UserData[];
  diagnostics: Diagnostic[];
  blocked: string[];
  placeholderLines?: PlaceholderLines[];
}

/** The config file as each node gets it. `withFix` may fix a problem once it has its place in the source. */
export function throughTemplate(
  resource: ConfigFileResource,
  files: readonly RenderedFile[],
  form: Field,
  withFix: (diagnostic: Diagnostic, source: RenderedFile) => Diagnostic,
): AllUserData {
  const { values } = resource;
  const source = files.find(({ path }) => path === configFileOf(values));
  if (!source) return { userData: [], diagnostics: [], blocked: [] };
  const { nodes, diagnostics } = expandSources([source], resource, { configOf: () => form });
  const expansions = nodes.flatMap(({ texts = [] }) => texts);
  const pathOf = (node: string | undefined): string => previewFileName(source.path, node);
  const userData = nodes.flatMap(({ node, texts: [expansion] = [] }): UserData[] => {
    if (!expansion) return [];
    const { text, spans, causes, insertions } = expansion;
    const rendered =
      values.template?.enabled && ({ path: pathOf(node), role: 'derived', text, spans } as const);
    const file = marked({ ...source, ...rendered, userData: true }, causes, insertions);
    const placed = withField(file);
    return [
      {
        node,
        file,
        insertions,
        trace: (found) => withFix(expansion.trace(placed({ ...found, file: source.path })), source),
      },
    ];
  });
  return {
    userData,
    diagnostics: [
      ...diagnostics,
      ...missingValues(
        expansions.flatMap(({ causes }) => causes),
        resource,
      ),
    ],
    placeholderLines: placeholderLines(expansions),
    blocked: nodes.filter(({ texts }) => !texts).map(({ node }) => pathOf(node)),
  };
}

export function withField({ text, spans }: SpannedText): (diagnostic: Diagnostic) => Diagnostic {
  const offsetAt = offsetsIn(text);
  return (diagnostic) => {
    const { line, column = 1 } = diagnostic;
    const path = line === undefined ? undefined : spanAt(spans, offsetAt({ line, column }))?.path;
    return path ? { ...diagnostic, path } : diagnostic;
  };
}
