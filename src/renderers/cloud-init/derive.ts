import type { Diagnostic } from '../../formats/diagnostic.ts';
import { offsetsIn } from '../../formats/spans.ts';
import { nodeAt, placeOf, type YamlNode } from '../../formats/yaml/nodes.ts';
import type { Boot } from '../../schemas/cloud-init/boot.ts';
import { configForm } from '../../schemas/cloud-init/config.ts';
import { networkForm } from '../../schemas/cloud-init/network.ts';
import { wrappingOf } from '../../schemas/user-data.ts';
import { addHeader } from '../add-header.ts';
import { badExpressions } from '../bad-expressions.ts';
import type { RenderedFile, Rendering } from '../renderer.ts';
import { atCellsAtFault } from '../templating/cells.ts';
import { configFileOf } from '../templating/config-file.ts';
import { acrossNodes } from '../templating/nodes.ts';
import { isAboutPlaceholder } from '../templating/placeholders.ts';
import {
  badTemplateValues,
  codeIn,
  incompleteInstance,
  strayEach,
} from '../templating/terraform-problems.ts';
import {
  type AllUserData,
  deliveryOf,
  placesIn,
  throughTemplate,
  type UserData,
} from '../templating/user-data.ts';
import { type CloudInit, configNameOf, networkFileOf } from './files.ts';
import { findInline, inCode } from './heredocs.ts';
import { machineContents } from './machine.ts';
import { onPlatform } from './runs-on.ts';
import { validate } from './validate.ts';
import { validateNetwork } from './validate-network.ts';

/** Judges the text that each machine would get, and works out what that puts on it. */
export function deriveCloudInit(resource: CloudInit, sources: readonly RenderedFile[]): Rendering {
  const { userData, diagnostics, blocked, placeholderLines = [] } = userDataOf(resource, sources);
  const results = [...new Set(userData.map(({ node }) => node))].map((node) => {
    const verdicts = userData.filter((data) => data.node === node).map((data) => judged(resource, data));
    const found = verdicts.flatMap(({ diagnostics }) => diagnostics);
    const traced = found.filter((problem) => !isAboutPlaceholder(problem, placeholderLines));
    return { node, diagnostics: traced, boot: verdicts[0]?.boot };
  });
  return onPlatform(resource, {
    files: userData.map(({ file }) => file),
    diagnostics: [
      ...terraformProblems(resource, sources),
      ...diagnostics,
      ...acrossNodes(atCellsAtFault(results, resource.values)),
    ],
    blocked,
    placeholderLines,
    machines: results.flatMap(({ boot }) => boot?.machine ?? []),
  });
}

export function bootsOf(resource: CloudInit, files: readonly RenderedFile[]): Boot[] {
  return userDataOf(resource, files).userData.flatMap((data) => judged(resource, data).boot ?? []);
}

function userDataOf(resource: CloudInit, files: readonly RenderedFile[]): AllUserData {
  const { values } = resource;
  const expanded = (sources: RenderedFile[]): AllUserData =>
    throughTemplate(
      resource,
      sources,
      (source) => (source === sources[0] ? configForm : networkForm),
      (found, source, text) => {
        if (found.code === 'missing-header') return { ...found, fix: addHeader(source) };
        return values.template?.enabled ? withFixInTemplate(found, source, text) : found;
      },
    );
  const named = (path: string | undefined): RenderedFile[] => files.filter((file) => file.path === path);
  if (!values.inline)
    return expanded([...named(configFileOf(values)), ...named(values.network && networkFileOf(values))]);

  const [code] = named(values.inline.file);
  const heredoc = code && findInline(values, code.text)?.heredoc;
  if (!heredoc) return expanded([]);
  const [path, spans] = [configNameOf(values), heredoc.spansInside(code.spans)];
  const all = expanded([{ path, language: 'yaml', role: 'source', text: heredoc.text, spans }]);
  const placed = (found: Diagnostic) => (found.file === path ? inCode(found, code.path, heredoc) : found);
  const lineOf = (line: number): number => heredoc.positionInCode({ line }).line;
  return {
    ...all,
    userData: all.userData.flatMap((data) =>
      data.file.role === 'derived' ? { ...data, trace: (found) => placed(data.trace(found)) } : [],
    ),
    diagnostics: all.diagnostics.map(placed),
    placeholderLines: all.placeholderLines?.map(({ first, last }) => ({
      file: code.path,
      first: lineOf(first),
      last: lineOf(last),
    })),
  };
}

/** Fixes have the offsets of the rendered text. One is kept where the template has just what it replaces. */
function withFixInTemplate(
  { fix, ...found }: Diagnostic,
  source: RenderedFile,
  rendered: string,
): Diagnostic {
  const [edit] = fix?.textEdits ?? [];
  if (!fix || !edit) return found;
  const from = offsetsIn(source.text)({ line: found.line ?? 1, column: found.column ?? 1 });
  const to = from + edit.to - edit.from;
  const isLiteral = source.text.slice(from, to + 1) === rendered.slice(edit.from, edit.to + 1);
  return isLiteral ? { ...found, fix: { ...fix, textEdits: [{ ...edit, from, to }] } } : found;
}

function judged(resource: CloudInit, data: UserData): { diagnostics: Diagnostic[]; boot?: Boot } {
  const { source = '', file, trace } = data;
  if (source !== configNameOf(resource.values))
    return { diagnostics: validateNetwork(source, file.text).map(trace) };
  // Only the machine knows what a Jinja template gives, and an archive's parts aren't opened.
  if (wrappingOf(file.text)) return { diagnostics: [] };
  const { diagnostics, loaded } = validate(source, file.text, resource.values.isPart);
  return { diagnostics: diagnostics.map(trace), boot: loaded && bootOf(resource, data, loaded.root) };
}

function bootOf({ values }: CloudInit, data: UserData, root: YamlNode | undefined): Boot {
  const { file, insertions = [] } = data;
  const placeAt = placesIn(data);
  const { pathOf, ...contents } = machineContents(root, (path) => {
    const written = nodeAt(root, ...path);
    if (path.length === 0) return values.text === undefined ? ['ssh_authorized_keys'] : undefined;
    return written && placeAt(placeOf(written).from).path?.slice(0, path.length);
  });
  const machine = { ...deliveryOf(data, values), ...contents };
  return { text: file.text, root, insertions, machine, pathOf, placeAt };
}

function terraformProblems(resource: CloudInit, sources: readonly RenderedFile[]): Diagnostic[] {
  const { template, terraform } = resource.values;
  const code = resource.values.inline ? undefined : codeIn(sources);
  const ofCode = code && [
    ...badExpressions({ terraform }, 'current'),
    ...strayEach(template, code),
    ...incompleteInstance(terraform?.instance, code),
  ];
  return [...badTemplateValues(resource, 'current'), ...(ofCode || [])];
}
