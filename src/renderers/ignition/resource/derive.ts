import { byteLength } from '../../../formats/bytes.ts';
import type { Diagnostic } from '../../../formats/diagnostic.ts';
import { mapInSteps, type Steps } from '../../../formats/steps.ts';
import type { Cause } from '../../../formats/template/unknown.ts';
import { textAt } from '../../../formats/yaml/nodes.ts';
import { readWhileRendering } from '../../../formats/yaml/remembered.ts';
import { systemOf } from '../../../machine/images/images.ts';
import { rehearse } from '../../../machine/rehearsal/rehearse.ts';
import { prefixOf } from '../../../schemas/ignition/local-files.ts';
import { isCloud, userDataLimit } from '../../../schemas/templating/clouds.ts';
import type { RenderedFile, Rendering } from '../../renderer.ts';
import { atCellsAtFault } from '../../templating/cells.ts';
import { expandSources, type NodeTexts } from '../../templating/expand.ts';
import { previewFileName } from '../../templating/file-names.ts';
import { acrossNodes } from '../../templating/nodes.ts';
import { marked, missingValues, placeholderLines, unseenEntries } from '../../templating/placeholders.ts';
import { type Bases, explainBase, withBases } from './bases.ts';
import { configsOf, transpileConfigs } from './configs.ts';
import { type Inputs, inputsOf } from './inputs.ts';
import { filesFolder } from './local-files.ts';
import { type IgnitionResource, outputFileName } from './parts.ts';
import { terraformProblems } from './terraform-problems.ts';

/** Transpiles the final text of the sources, once for each node. */
export function* deriveIgnition(
  resource: IgnitionResource,
  sources: readonly RenderedFile[],
): Steps<Rendering> {
  const inputs = inputsOf(resource, sources);
  const folder = filesFolder(resource.values, sources);
  const bases =
    folder &&
    withBases(
      inputs.files.map(({ text }) => text),
      folder,
    );
  const { nodes, diagnostics } = expandSources(inputs.files, resource, inputs);
  const results = yield* mapInSteps(nodes, (node) => ({
    node: node.node,
    ...deriveNode(resource, inputs, node, bases),
  }));
  const derived = [...results.flatMap((result) => result.files), ...builtForProvider(resource, bases)];
  return {
    files: [...derived.filter(({ userData }) => userData), ...derived.filter(({ userData }) => !userData)],
    diagnostics: [
      ...terraformProblems(resource, sources),
      ...diagnostics.map(inputs.placeTemplateProblem),
      ...acrossNodes(atCellsAtFault(results, resource.values)),
      ...missingValues(
        results.flatMap(({ causes }) => causes),
        resource,
      ),
    ],
    blocked: results.flatMap(({ blocked = [] }) => blocked),
    placeholderLines: placeholderLines(nodes.flatMap(({ texts = [] }) => texts)),
    machines: results.flatMap(({ machines = [] }) => machines),
  };
}

/** The provider reads a base's Ignition file from disk. With Butane alone, the base's own build makes it. */
function builtForProvider({ target, values }: IgnitionResource, bases: Bases | undefined): RenderedFile[] {
  return [...(target === 'butane' ? [] : (bases?.built ?? []))].map(([path, text]) => ({
    path: prefixOf(values) + path,
    language: 'json',
    role: 'derived',
    text,
    spans: [],
  }));
}

function deriveNode(
  resource: IgnitionResource,
  inputs: Inputs,
  { node, texts, instance }: NodeTexts,
  bases: Bases | undefined,
): Rendering & { causes: readonly Cause[] } {
  const { values, target } = resource;
  const path = outputFileName(resource, node);
  if (!texts) return { files: [], diagnostics: [], blocked: [path], causes: [] };
  const { configs, causes } = configsOf(resource, texts, instance);
  const [main, ...snippets] = configs;
  if (!main) return { files: [], diagnostics: [], blocked: [path], causes };

  const platform = typeof values.platform === 'string' ? values.platform : undefined;
  const settings = {
    platform,
    pretty: values.pretty_print === true,
    strict: values.strict === true,
    raw: values.raw === true,
    files: bases?.files,
    read: readWhileRendering,
  };
  const transpiled = transpileConfigs([main, ...snippets], settings, target, inputs.place);
  const diagnostics = transpiled.diagnostics
    .map(withSettings)
    .map((found) => (bases ? explainBase(found, bases) : found));
  const previews = texts
    .filter(({ source }) => inputs.isTemplate(source))
    .map(({ source, text, spans, causes, insertions }) => {
      const previewPath = previewFileName(source.path, node);
      return marked(
        { path: previewPath, language: 'yaml', role: 'derived', text, spans },
        causes,
        insertions,
      );
    });
  const { output, config } = transpiled;
  if (output === null || config === null) return { files: previews, diagnostics, blocked: [path], causes };

  const spans = transpiled
    .spans()
    .map(({ from, to, source }) => ({ from, to, path: inputs.fieldOf(source) }));
  const os = systemOf(textAt(readWhileRendering(main.text).root, 'variant'));
  const {
    written: _,
    removed: __,
    ...contents
  } = rehearse(config, {
    os,
    trace(outputPath) {
      const origin = transpiled.sourceOf(outputPath);
      return { origin, field: origin && inputs.fieldOf(origin) };
    },
  });
  const limit = userDataLimit(values.cloud ?? impliedCloud(resource, platform));
  const language = transpiled.isWrapped ? 'yaml' : 'json';
  const userData = marked({ path, language, role: 'derived', text: output, spans, userData: true }, causes);
  return {
    files: [...previews, userData],
    diagnostics,
    causes,
    machines: [
      {
        node,
        userDataFile: path,
        userDataBytes: byteLength(output),
        limit,
        os,
        ...contents,
        unseen: [...contents.unseen, ...unseenEntries(texts)],
      },
    ],
  };
}

function impliedCloud({ values }: IgnitionResource, platform: string | undefined): string | undefined {
  if (values.terraform?.instance) return 'ec2';
  const cloud = platform?.replace('-metadata', '');
  return isCloud(cloud) ? cloud : undefined;
}

/** Ties the transpiler's word on the platform and the target to those settings. */
function withSettings(diagnostic: Diagnostic): Diagnostic {
  const { fix: _fix, ...unfixed } = diagnostic;
  if (diagnostic.code === 'unknown-platform') return { ...diagnostic, path: ['platform'] };
  if (diagnostic.code === 'platform-required') return { ...diagnostic, related: [['platform']] };
  if (diagnostic.code === 'snippets-unsupported') return { ...diagnostic, path: ['snippets'] };
  // Where only a snippet is in the other dialect, another target would refuse the main config instead.
  return diagnostic.code === 'wrong-dialect' && diagnostic.path?.[0] === 'snippets' ? unfixed : diagnostic;
}
