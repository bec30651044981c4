import { type Diagnostic, hasErrors } from '../../../formats/diagnostic.ts';
import { type Path, startsWith } from '../../../formats/path.ts';
import { readYaml } from '../../../formats/yaml/read.ts';
import { type ButaneReader, outputSpec, type Spec } from '../../../schemas/ignition/butane/specs.ts';
import { DiagnosticLog } from '../report.ts';
import {
  accepted,
  type NamedText,
  refused,
  type Source,
  strictly,
  type Transpiled,
  type TranspileInput,
  withSources,
} from '../transpiler.ts';
import { checkButane } from './checks/butane.ts';
import { checkForbidden } from './checks/forbidden.ts';
import { checkIgnition } from './checks/ignition.ts';
import { decode } from './decode.ts';
import { specOf } from './header.ts';
import { LocalFiles } from './local-files.ts';
import type { Wrapper } from './machine-config.ts';
import { mergeConfigs } from './merge.ts';
import { toOutput } from './output.ts';
import { releases } from './releases.ts';
import { reportOn } from './report.ts';
import { ignitionShape } from './shape.ts';
import type { Traced } from './traced.ts';
import { translate } from './translate.ts';
import { rulesOf, wrapperOf } from './variant-rules.ts';

interface Compiled {
  diagnostics: Diagnostic[];
  result?: { spec: Spec; source: Traced; config: Traced };
}

/** Butane's own output, or the provider's: each text raised to one Ignition version, then merged in order. */
export function transpileButane(input: TranspileInput, target: ButaneReader): Transpiled {
  const { main, snippets = [], pretty, strict } = input;
  const isProvider = target !== 'butane';
  const compiled = [main, ...(isProvider ? snippets : [])].map((text) => compile(text, input, target));
  const found = [
    ...compiled.flatMap((part) => part.diagnostics),
    ...(isProvider ? [] : snippets.map(needsProvider)),
  ];
  const diagnostics = strict ? strictly(found) : found;
  const [first, ...others] = compiled.flatMap(({ result }) => result ?? []);
  if (!first || hasErrors(diagnostics)) return refused(diagnostics);

  const spec = outputSpec(first.spec, target);
  const shape = ignitionShape(spec);
  const merged = others.reduce((parent, { config }) => mergeConfigs(parent, config, shape), first.config);
  const version = first.config.at('ignition', 'version')?.derive(`3.${spec.ignition}.0`);
  const config = first.config.derive({
    ...Object.fromEntries(merged.members),
    ignition: merged.at('ignition')?.with({ version }),
  });
  const style = { pretty, longEscapes: releases[target].longEscapes };
  const ignition = accepted(toOutput(config, shape, isProvider), style, diagnostics, (path) =>
    sourceIn(config, path),
  );
  const wrapper = input.raw ? undefined : wrapperOf(spec);
  return wrapper ? wrapped(ignition, first.source, wrapper) : ignition;
}

function sourceIn(root: Traced, at: Path): Source {
  const { file, path } = root.nearest(at).node.origin;
  return { file, path };
}

function wrapped(ignition: Transpiled, source: Traced, wrapper: Wrapper): Transpiled {
  const { text, spans } = wrapper.write(source, ignition.config ?? {});
  const sourceOf = (path: Path): Source | undefined =>
    startsWith(path, wrapper.configAt)
      ? ignition.sourceOf(path.slice(wrapper.configAt.length))
      : sourceIn(source, wrapper.sourcePath(path));
  return { ...ignition, output: text, isWrapped: true, spans: () => withSources(spans, sourceOf) };
}

/** Each stage relies on the one before it, so the first stage with an error is the last. */
function compile({ name, text }: NamedText, input: TranspileInput, target: ButaneReader): Compiled {
  const { root, position, diagnostics: faults } = (input.read ?? readYaml)(text);
  if (hasErrors(faults)) return { diagnostics: faults.map((fault) => ({ ...fault, file: name })) };
  const release = releases[target];
  const log = new DiagnosticLog(position);
  const { diagnostics } = log;

  const spec = specOf(root, name, target, log);
  if (spec) log.ignoredCodes = release.laterChecks(spec);
  const source = root && spec && decode(root, name, spec, log);
  if (!source || log.failed) return { diagnostics };

  const rules = rulesOf(spec);
  checkButane(source, spec, release, reportOn(source, log));
  for (const rule of rules) rule.checkSource?.(source, reportOn(source, log));
  if (log.failed) return { diagnostics };

  const translated = translate(source, {
    spec,
    release,
    files: new LocalFiles(input, release, log),
    log,
  });
  if (log.failed) return { diagnostics };

  const config = rules.reduce((result, rule) => rule.adjust?.(result, source) ?? result, translated);
  const output = toOutput(config, ignitionShape(spec), false);
  const wrapper = wrapperOf(spec);
  wrapper?.check(source, Boolean(input.raw), reportOn(source, log));
  checkForbidden(output, spec, Boolean(wrapper && input.raw), reportOn(config, log));
  for (const rule of rules) rule.checkResult?.(output, spec, reportOn(config, log));
  checkIgnition(config, output, spec, reportOn(config, log));
  return { diagnostics, result: { spec, source, config } };
}

function needsProvider({ name }: NamedText): Diagnostic {
  return {
    severity: 'error',
    code: 'snippets-unsupported',
    message: 'Butane reads one config. Snippets are merged by the provider, on the target ct-0.14.',
    file: name,
    line: 1,
    column: 1,
    fix: { title: 'Switch to provider 0.14', target: 'ct-0.14' },
  };
}
