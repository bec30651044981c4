import { type Command, InvalidArgumentError, Option } from 'commander';
import { runRules } from '../checks/rule.ts';
import { secondDocument } from '../checks/second-document.ts';
import { type Diagnostic, hasErrors } from '../formats/diagnostic.ts';
import { positionsIn } from '../formats/spans.ts';
import type { TemplateValue } from '../formats/template/types.ts';
import { transpileButane } from '../renderers/ignition/butane/transpile.ts';
import { localPathsIn } from '../renderers/ignition/resource/local-paths.ts';
import type { Transpiled, TranspileInput } from '../renderers/ignition/transpiler.ts';
import type { RenderedFile } from '../renderers/renderer.ts';
import { type Expansion, expansionOf } from '../renderers/templating/expansion.ts';
import { isButaneTarget } from '../schemas/ignition/butane/specs.ts';
import { ignitionTargets } from '../schemas/ignition/targets.ts';
import { readLocalFolder } from './files-dir.ts';
import { print, readText, report } from './io.ts';
import { append, assign } from './options.ts';

const maxConfigBytes = 16 * 2 ** 20;

type Variables = Record<string, TemplateValue>;

interface Options {
  snippet?: string[];
  target: string;
  platform?: string;
  pretty?: boolean;
  strict?: boolean;
  raw?: boolean;
  filesDir?: string;
  var?: Variables;
  varJson?: Variables;
}

export function addIgnitionCommand(program: Command): void {
  const targets = ignitionTargets.map(({ id }) => id);
  program
    .command('ignition')
    .description('print the Ignition config for a Butane or Container Linux Config')
    .argument('<file>', 'the config, or - for standard input')
    .option('--snippet <file>', 'a further config to merge or append; may repeat', append)
    .addOption(new Option('--target <target>', 'the tool to match').choices(targets).default('butane'))
    .option('--platform <platform>', 'where dynamic data in a Container Linux Config comes from')
    .option('--pretty', 'indent the JSON')
    .option('--strict', 'fail on warnings')
    .option('--raw', 'for the openshift variant, print Ignition in place of a MachineConfig')
    .option('--files-dir <dir>', 'the folder of local files; nothing outside it is read')
    .option(
      '--var <name=value>',
      'render the files as Terraform templates, with this text; may repeat',
      assign(String),
    )
    .option(
      '--var-json <name=json>',
      'the same, for a list, a map or a number; may repeat',
      assign(parseJson),
    )
    .action(async (file: string, options: Options, command: Command) => {
      const paths = [file, ...(options.snippet ?? [])];
      if (paths.filter((path) => path === '-').length > 1)
        command.error('error: only one file can be standard input');
      const sources = await Promise.all(paths.map(readSource));
      const { output, diagnostics } = await toOutput(sources, options);
      report(withOptions(diagnostics, sources, options));
      if (output === null) process.exitCode = 1;
      else print(`${output}\n`);
    });
}

async function toOutput(
  sources: RenderedFile[],
  options: Options,
): Promise<{ output: string | null; diagnostics: Diagnostic[] }> {
  const problems: Diagnostic[] = [];
  const variables = (options.var || options.varJson) && { ...options.var, ...options.varJson };
  const templates = variables && (await import('../formats/template/render.ts'));
  const expansions = sources.map((source): Expansion => {
    const rendered = variables && templates?.renderTemplate(source.text, variables);
    for (const { code, message, line, column } of rendered?.problems ?? []) {
      problems.push({ severity: 'error', code, message, file: source.path, line, column });
    }
    return expansionOf(source, rendered);
  });
  const [main, ...snippets] = expansions.map(({ source, text }) => ({ name: source.path, text }));
  if (!main || problems.length > 0) return { output: null, diagnostics: problems };

  const { target, platform, pretty, strict, raw, filesDir } = options;
  const folder =
    filesDir === undefined
      ? undefined
      : readLocalFolder(
          filesDir,
          expansions.flatMap(({ text }) => localPathsIn(text)),
        );
  const { output, diagnostics } = await transpile(
    { main, snippets, platform, pretty, strict, raw, ...folder },
    target,
  );
  const trace = (found: Diagnostic): Diagnostic =>
    expansions.find(({ source }) => source.path === found.file)?.trace(found) ?? found;
  const advice = [main, ...snippets].flatMap(({ name, text }) =>
    runRules([secondDocument], { text, placeAt: (offset) => ({ file: name, ...positionsIn(text)(offset) }) }),
  );
  return { output, diagnostics: [...diagnostics, ...advice].map(trace) };
}

/** Most runs are of Butane, and needn't wait for the older transpiler to load. */
async function transpile(input: TranspileInput, target: string): Promise<Transpiled> {
  if (isButaneTarget(target)) return transpileButane(input, target);
  return (await import('../renderers/ignition/transpile.ts')).transpile(input, target);
}

/** Where the page would offer a setting, this names the option. */
function withOptions(diagnostics: Diagnostic[], sources: RenderedFile[], options: Options): Diagnostic[] {
  const unrendered = options.var || options.varJson || !hasErrors(diagnostics) ? [] : sources;
  const lines = new Map(unrendered.map(({ path, text }) => [path, text.split('\n')]));
  const hintFor = ({ code, fix, file = '', line = 0 }: Diagnostic): string | undefined => {
    if (fix?.target) return `Pass --target ${fix.target}.`;
    if (
      code === 'no-local-files' &&
      options.filesDir === undefined &&
      ['butane', 'ct-0.14'].includes(options.target)
    )
      return 'Pass it with --files-dir.';
    if (code === 'platform-required') return 'Name one with --platform.';
    if (code === 'template-variable') return 'Pass it with --var NAME=VALUE.';
    if (code === 'template-value' && options.var) return '--var gives text, and --var-json any other type.';
    const isTemplate = /[$%]\{/.test(lines.get(file)?.[line - 1] ?? '');
    return isTemplate ? 'If this is a Terraform template, pass its variables with --var.' : undefined;
  };
  return diagnostics.map((found) => {
    const hint = hintFor(found);
    return hint ? { ...found, message: `${found.message} ${hint}` } : found;
  });
}

async function readSource(path: string): Promise<RenderedFile> {
  const text = await readText(path, maxConfigBytes);
  return { path: path === '-' ? '<stdin>' : path, language: 'yaml', role: 'source', text, spans: [] };
}

function parseJson(json: string): TemplateValue {
  try {
    return JSON.parse(json);
  } catch {
    throw new InvalidArgumentError('Write its value as JSON, such as ["a","b"].');
  }
}
