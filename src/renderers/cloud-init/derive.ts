import { toBytes } from '../../formats/bytes.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { offsetsIn, positionsIn } from '../../formats/spans.ts';
import { nodeAt, placeOf, type YamlNode } from '../../formats/yaml/nodes.ts';
import type { Boot } from '../../schemas/cloud-init/boot.ts';
import { configForm } from '../../schemas/cloud-init/config.ts';
import type { CloudInitValues } from '../../schemas/cloud-init/definition.ts';
import type { Resource } from '../../schemas/resource.ts';
import { userDataLimit } from '../../schemas/templating/clouds.ts';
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
import { type AllUserData, throughTemplate, type UserData } from '../templating/user-data.ts';
import { machineContents } from './machine.ts';
import { seedScript } from './seed.ts';
import { validate } from './validate.ts';

type CloudInit = Resource<CloudInitValues>;

/** Judges the text that each machine would get, and works out what that puts on it. */
export function deriveCloudInit(resource: CloudInit, sources: readonly RenderedFile[]): Rendering {
  const { userData, diagnostics, blocked, placeholderLines = [] } = userDataOf(resource, sources);
  const results = userData.map((data) => {
    const { diagnostics, boot } = judged(resource, data);
    const traced = diagnostics.filter((found) => !isAboutPlaceholder(found, placeholderLines));
    return { node: data.node, diagnostics: traced, boot };
  });
  const seed = resource.values.seed && userData.length > 0 ? [seedScript(resource.name, userData)] : [];
  return {
    files: [...userData.map(({ file }) => file), ...seed],
    diagnostics: [
      ...terraformProblems(resource, sources),
      ...diagnostics,
      ...acrossNodes(atCellsAtFault(results, resource.values)),
    ],
    blocked,
    placeholderLines,
    machines: results.flatMap(({ boot }) => boot?.machine ?? []),
  };
}

export function bootsOf(resource: CloudInit, files: readonly RenderedFile[]): Boot[] {
  return userDataOf(resource, files).userData.flatMap((data) => judged(resource, data).boot ?? []);
}

function userDataOf(resource: CloudInit, files: readonly RenderedFile[]): AllUserData {
  return throughTemplate(resource, files, configForm, (found, source) => {
    if (found.code === 'missing-header') return { ...found, fix: addHeader(source) };
    return resource.values.template?.enabled ? withFixInTemplate(found, source) : found;
  });
}

/** Fixes have the offsets of the rendered text. In a template, one is kept where it only renames a key. */
function withFixInTemplate({ fix, ...found }: Diagnostic, { text }: RenderedFile): Diagnostic {
  const [edit] = fix?.textEdits ?? [];
  if (!fix || !edit || !found.code.endsWith('-key')) return found;
  const from = offsetsIn(text)({ line: found.line ?? 1, column: found.column ?? 1 });
  const to = from + edit.to - edit.from;
  const isKey = /^[\w-]+:$/.test(text.slice(from, to + 1));
  return isKey ? { ...found, fix: { ...fix, textEdits: [{ ...edit, from, to }] } } : found;
}

function judged(resource: CloudInit, data: UserData): { diagnostics: Diagnostic[]; boot?: Boot } {
  // Only the machine knows what a Jinja template gives, and an archive's parts aren't opened.
  if (wrappingOf(data.file.text)) return { diagnostics: [] };
  const { diagnostics, loaded } = validate(configFileOf(resource.values), data.file.text);
  return { diagnostics: diagnostics.map(data.trace), boot: loaded && bootOf(resource, data, loaded.root) };
}

function bootOf(
  { values }: CloudInit,
  { node, file, trace, insertions = [] }: UserData,
  root: YamlNode | undefined,
): Boot {
  const positionAt = positionsIn(file.text);
  const placeAt: Boot['placeAt'] = (offset) => {
    const { path, file, line, column } = trace({
      severity: 'advice',
      code: '',
      message: '',
      ...positionAt(offset),
    });
    return { path, file, line, column };
  };
  const { pathOf, ...contents } = machineContents(root, (path) => {
    const written = nodeAt(root, ...path);
    if (path.length === 0) return values.text === undefined ? ['ssh_authorized_keys'] : undefined;
    return written && placeAt(placeOf(written).from).path?.slice(0, path.length);
  });
  const machine = {
    node,
    userDataFile: file.path,
    userDataBytes: toBytes(file.text).length,
    limit: userDataLimit(values.cloud ?? (values.terraform?.instance && 'ec2')),
    ...contents,
  };
  return { text: file.text, root, insertions, machine, pathOf, placeAt };
}

function terraformProblems(resource: CloudInit, sources: readonly RenderedFile[]): Diagnostic[] {
  const { template, terraform } = resource.values;
  const code = codeIn(sources);
  const inCode = code && [
    ...badExpressions({ terraform }, 'current'),
    ...strayEach(template, code),
    ...incompleteInstance(terraform?.instance, code),
  ];
  return [...badTemplateValues(resource, 'current'), ...(inCode || [])];
}
