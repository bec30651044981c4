import { folderOf } from '../../../formats/file-path.ts';
import { moduleIn } from '../../../formats/terraform/repo.ts';
import { type IgnitionResource, partsOf } from '../../../renderers/ignition/resource/parts.ts';
import type { Evaluation, InputFile } from '../../importer.ts';
import { evaluateBlock, templateInputs } from '../../templating/evaluate.ts';
import { blocksFor, followCtConfig } from './ct-config.ts';

/** What the `ct_config` of a resource passes to its templates, and the snippets that it has from code. */
export function evaluateCtConfig(
  resource: IgnitionResource,
  files: readonly InputFile[],
  root: string,
): Evaluation | undefined {
  const { terraform = {}, template } = resource.values;
  if (resource.target === 'butane' || terraform.omit) return undefined;
  const module = moduleIn(files, folderOf(root + (terraform.file ?? '')));
  const [block] = blocksFor(resource, files, module);
  const configs = block ? followCtConfig(block, module, files) : [];
  if (!block || !Array.isArray(configs)) return undefined;

  // A row that is still too empty to write isn't in the code, so texts are told by their files rather than by position.
  const parts = partsOf(resource);
  const config = configs.find(({ main }) => main.path === root + parts[0].file) ?? configs[0];
  if (!config) return undefined;
  const { main, snippets, moreSnippets, eachKey } = config;
  const inlineFiles = parts.filter(({ isInline }) => isInline).map(({ file }) => file);
  const followed = [main, ...snippets].filter((text) => text.expression === undefined);
  const names = followed.map(({ path }) => path?.slice(root.length) ?? inlineFiles.shift() ?? '');
  const expressions = [main, ...snippets, ...(moreSnippets ? [moreSnippets] : [])].filter(
    ({ expression }) => expression,
  );

  return evaluateBlock(files, root, template, {
    block,
    main: main.path === undefined ? undefined : { content: main, path: main.path, eachKey },
    inputsIn: (scope) => ({
      templates: Object.fromEntries(
        followed.flatMap((text, at) => (text.arguments ? [[names[at], templateInputs(text, scope)]] : [])),
      ),
      texts: Object.fromEntries(
        expressions.map(({ expression, code }) => [expression, scope.evaluate(code)]),
      ),
    }),
  });
}
