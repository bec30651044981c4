import { byteLength } from '../../formats/bytes.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { Range } from '../../formats/spans.ts';
import { offsetsIn, positionsIn, type SpannedText, spanAt } from '../../formats/spans.ts';
import type { Field } from '../../schemas/field.ts';
import type { Machine } from '../../schemas/machine.ts';
import { userDataLimit } from '../../schemas/templating/clouds.ts';
import type { ConfigFileValues } from '../../schemas/templating/config-file.ts';
import type { PlaceholderLines, RenderedFile } from '../renderer.ts';
import type { ConfigFileResource } from './config-file.ts';
import { expandSources } from './expand.ts';
import { previewFileName } from './file-names.ts';
import { marked, missingValues, placeholderLines } from './placeholders.ts';

/** The text that one machine boots from. */
export interface UserData {
  node?: string;
  file: RenderedFile;
  /** The path of the source that it was made from. */
  source?: string;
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

/** Each source as each node gets it. `withFix` may fix a problem once it has its place in the source. */
export function throughTemplate(
  resource: ConfigFileResource,
  sources: readonly RenderedFile[],
  configOf: (source: RenderedFile) => Field,
  withFix: (diagnostic: Diagnostic, source: RenderedFile, text: string) => Diagnostic,
): AllUserData {
  const { values } = resource;
  const { nodes, diagnostics } = expandSources(sources, resource, { configOf });
  const expansions = nodes.flatMap(({ texts = [] }) => texts);
  const userData = nodes.flatMap(({ node, texts = [] }) =>
    texts.map((expansion): UserData => {
      const { source, text, spans, causes, insertions } = expansion;
      const rendered =
        values.template?.enabled &&
        ({ path: previewFileName(source.path, node), role: 'derived', text, spans } as const);
      const file = marked({ ...source, ...rendered, userData: true }, causes, insertions);
      const placed = withField(file);
      return {
        node,
        file,
        source: source.path,
        insertions,
        trace: (found) => withFix(expansion.trace(placed({ ...found, file: source.path })), source, text),
      };
    }),
  );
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
    blocked: nodes.flatMap(({ node, texts }) =>
      texts ? [] : sources.map(({ path }) => previewFileName(path, node)),
    ),
  };
}

/** The way from an offset in the user data to the source line and the field behind it. */
export function placesIn({
  file,
  trace,
}: UserData): (offset: number) => Pick<Diagnostic, 'path' | 'file' | 'line' | 'column'> {
  const positionAt = positionsIn(file.text);
  return (offset) => {
    const { path, file, line, column } = trace({
      severity: 'advice',
      code: '',
      message: '',
      ...positionAt(offset),
    });
    return { path, file, line, column };
  };
}

/** What a machine knows of its user data without reading it. */
export function deliveryOf(
  { node, file }: UserData,
  { cloud, terraform }: ConfigFileValues,
): Pick<Machine, 'node' | 'userDataFile' | 'userDataBytes' | 'limit'> {
  return {
    node,
    userDataFile: file.path,
    userDataBytes: byteLength(file.text),
    limit: userDataLimit(cloud ?? (terraform?.instance && 'ec2')),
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
