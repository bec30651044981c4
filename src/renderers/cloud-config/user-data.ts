import type { Diagnostic } from '../../formats/diagnostic.ts';
import { offsetsIn, type SpannedText, spanAt } from '../../formats/spans.ts';
import type { Range } from '../../formats/yaml/nodes.ts';
import { listKeys } from '../../schemas/cloud-config/lists.ts';
import { cloudConfigResource } from '../../schemas/cloud-config/resource.ts';
import { module2016 } from '../../schemas/cloud-config/targets.ts';
import type { PlaceholderLines, RenderedFile } from '../renderer.ts';
import { expandSources } from '../templating/expand.ts';

import { previewFileName } from '../templating/file-names.ts';
import { marked, missingValues, placeholderLines } from '../templating/placeholders.ts';
import { withFix } from './mend.ts';
import { unwritable } from './module/call.ts';
import { inlineText, inputFileOf, inputTree, isInline } from './module/inputs.ts';
import { moduleOutput } from './module/output.ts';
import { unknownArguments } from './module/unknown-arguments.ts';
import { type CloudConfigResource, configFileOf, defaultConfigFile, labelOf } from './terraform.ts';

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

export function userDataOf(resource: CloudConfigResource, files: readonly RenderedFile[]): AllUserData {
  return resource.target === module2016 ? throughModule(resource, files) : throughTemplate(resource, files);
}

function throughTemplate(resource: CloudConfigResource, files: readonly RenderedFile[]): AllUserData {
  const { values } = resource;
  const source = files.find(({ path }) => path === configFileOf(values));
  if (!source) return { userData: [], diagnostics: [], blocked: [] };
  const { nodes, diagnostics } = expandSources([source], resource, {
    configOf: () => cloudConfigResource(resource.target),
  });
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

function throughModule(resource: CloudConfigResource, files: readonly RenderedFile[]): AllUserData {
  const { values } = resource;
  const find = (name: string): RenderedFile | undefined => files.find(({ path }) => path === name);
  const call = find(values.terraform?.file || 'main.tf');
  const inputs = listKeys
    .filter((key) => inputTree(values, key))
    .map((key) => [
      key,
      isInline(values, key) ? inlineText(resource, key, call?.text) : find(inputFileOf(values, key)),
    ]);
  const output = moduleOutput(values, Object.fromEntries(inputs));
  const file: RenderedFile = {
    ...output,
    path: defaultConfigFile,
    language: 'yaml',
    role: 'derived',
    userData: true,
  };
  const placed = withField(output);
  // A line of the output can't be edited, so the field's own source line is the better place.
  const trace = (found: Diagnostic): Diagnostic => {
    const { line, column, ...traced } = placed(found);
    return traced.path ? traced : { ...found, file: file.path };
  };
  const refused = call ? unknownArguments(call, labelOf(resource), values.terraform?.syntax ?? '0.11') : [];
  return { userData: [{ file, trace }], diagnostics: [...refused, ...unwritable(values)], blocked: [] };
}

function withField({ text, spans }: SpannedText): (diagnostic: Diagnostic) => Diagnostic {
  const offsetAt = offsetsIn(text);
  return (diagnostic) => {
    const { line, column = 1 } = diagnostic;
    const path = line === undefined ? undefined : spanAt(spans, offsetAt({ line, column }))?.path;
    return path ? { ...diagnostic, path } : diagnostic;
  };
}
