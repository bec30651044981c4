import { toBytes } from '../../../formats/bytes.ts';
import type { Diagnostic } from '../../../formats/diagnostic.ts';
import { textAt } from '../../../formats/yaml/nodes.ts';
import { readWhileRendering } from '../../../formats/yaml/remembered.ts';
import { systemOf } from '../../../machine/images/images.ts';
import { rehearse } from '../../../machine/rehearsal/rehearse.ts';
import { isCloud, userDataLimit } from '../../../schemas/templating/clouds.ts';
import type { RenderedFile, Rendering } from '../../renderer.ts';
import { expandSources, type NodeTexts } from '../../templating/expand.ts';
import { acrossNodes } from '../../templating/nodes.ts';
import { transpile } from '../transpile.ts';
import type { NamedText, TranspileInput } from '../transpiler.ts';
import { type Inputs, inputsOf } from './inputs.ts';
import { filesFolder, localAssets } from './local-files.ts';
import { type IgnitionResource, outputFileName, previewFileName } from './parts.ts';
import { terraformProblems } from './terraform-problems.ts';

/** Transpiles the final text of the sources, once for each node. */
export function deriveIgnition(resource: IgnitionResource, sources: readonly RenderedFile[]): Rendering {
  const inputs = inputsOf(resource, sources);
  const assets = localAssets(resource.values);
  const files = filesFolder(resource.values, [...assets, ...sources]);
  const { nodes, diagnostics } = expandSources(inputs.files, resource.values.template, inputs.isTemplate);
  const results = nodes.map((node) => ({ node: node.node, ...deriveNode(resource, inputs, node, files) }));
  const derived = results.flatMap((result) => result.files);
  return {
    files: [
      ...derived.filter(({ userData }) => userData),
      ...derived.filter(({ userData }) => !userData),
      ...assets,
    ],
    diagnostics: [
      ...terraformProblems(resource, sources),
      ...diagnostics.map(inputs.placeTemplateProblem),
      ...acrossNodes(results),
    ],
    blocked: results.flatMap(({ blocked = [] }) => blocked),
    machines: results.flatMap(({ machines = [] }) => machines),
  };
}

function deriveNode(
  resource: IgnitionResource,
  inputs: Inputs,
  { node, texts }: NodeTexts,
  files: TranspileInput['files'],
): Rendering {
  const { values, target } = resource;
  const path = outputFileName(resource, node);
  const [main, ...snippets] = (texts ?? []).map(
    ({ source, text }): NamedText => ({ name: source.path, text }),
  );
  if (!texts || !main) return { files: [], diagnostics: [], blocked: [path] };

  const platform = typeof values.platform === 'string' ? values.platform : undefined;
  const transpiled = transpile(
    {
      main,
      snippets,
      platform,
      pretty: values.pretty_print === true,
      strict: values.strict === true,
      raw: values.raw === true,
      files,
      read: readWhileRendering,
    },
    target,
  );
  const diagnostics = transpiled.diagnostics.map((found): Diagnostic => {
    const expansion = texts.find(({ source }) => source.path === found.file);
    return withSettings(inputs.place(expansion?.trace(found) ?? found));
  });
  const previews = texts
    .filter(({ source }) => inputs.isTemplate(source))
    .map(({ source, text, spans }): RenderedFile => {
      const previewPath = previewFileName(source.path, node);
      return { path: previewPath, language: 'yaml', role: 'derived', text, spans };
    });
  const { output, config } = transpiled;
  if (output === null || config === null) return { files: previews, diagnostics, blocked: [path] };

  const spans = transpiled
    .spans()
    .map(({ from, to, source }) => ({ from, to, path: inputs.fieldOf(source) }));
  const os = systemOf(textAt(readWhileRendering(main.text).root, 'variant'));
  const { written: _, ...contents } = rehearse(config, {
    os,
    trace(outputPath) {
      const origin = transpiled.sourceOf(outputPath);
      return { origin, field: origin && inputs.fieldOf(origin) };
    },
  });
  const limit = userDataLimit(values.cloud ?? impliedCloud(resource, platform));
  return {
    files: [
      ...previews,
      {
        path,
        language: transpiled.isWrapped ? 'yaml' : 'json',
        role: 'derived',
        text: output,
        spans,
        userData: true,
      },
    ],
    diagnostics,
    machines: [{ node, userDataFile: path, userDataBytes: toBytes(output).length, limit, os, ...contents }],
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
