import { type Diagnostic, hasErrors } from '../../../formats/diagnostic.ts';
import { readYaml } from '../../../formats/yaml/read.ts';
import { type ButaneReader, type Spec, specsOn } from '../../../schemas/ignition/butane/specs.ts';
import {
  accepted,
  type NamedText,
  refused,
  strictly,
  type Transpiled,
  type TranspileInput,
} from '../transpiler.ts';
import { checkButane } from './checks/butane.ts';
import { checkIgnition } from './checks/ignition.ts';
import { checkVariant } from './checks/variant.ts';
import { decode } from './decode.ts';
import { specOf } from './header.ts';
import { LocalFiles } from './local-files.ts';
import { mergeConfigs } from './merge.ts';
import { toOutput } from './output.ts';
import { releases } from './releases.ts';
import { DiagnosticLog } from './report.ts';
import { ignitionShape } from './shape.ts';
import type { Traced } from './traced.ts';
import { translate } from './translate.ts';

interface Compiled {
  diagnostics: Diagnostic[];
  result?: { spec: Spec; config: Traced };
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

  const spec = (isProvider && specsOn(target).findLast(({ variant }) => variant === 'fcos')) || first.spec;
  const shape = ignitionShape(spec);
  const merged = others.reduce((parent, { config }) => mergeConfigs(parent, config, shape), first.config);
  const version = first.config.at('ignition', 'version')?.derive(`3.${spec.ignition}.0`);
  const config = first.config.derive({
    ...Object.fromEntries(merged.members),
    ignition: merged.at('ignition')?.with({ version }),
  });
  const style = { pretty, longEscapes: releases[target].longEscapes };
  return accepted(toOutput(config, shape, isProvider), style, diagnostics, (outputPath) => {
    const { file, path } = config.nearest(outputPath).node.origin;
    return { file, path };
  });
}

/** Each stage relies on the one before it, so the first stage with an error is the last. */
function compile({ name, text }: NamedText, input: TranspileInput, target: ButaneReader): Compiled {
  const { root, position, diagnostics: faults } = (input.read ?? readYaml)(text);
  if (hasErrors(faults)) return { diagnostics: faults.map((fault) => ({ ...fault, file: name })) };
  const release = releases[target];
  const log = new DiagnosticLog(position, release.laterChecks);
  const { diagnostics } = log;

  const spec = specOf(root, name, target, log);
  const source = root && spec && decode(root, name, spec, log);
  if (!source || log.failed) return { diagnostics };

  checkButane(source, spec, release, log.on(source));
  if (log.failed) return { diagnostics };

  const config = translate(source, {
    spec,
    release,
    files: new LocalFiles(input, release, log),
    log,
  });
  if (log.failed) return { diagnostics };

  const output = toOutput(config, ignitionShape(spec), false);
  checkVariant(output, spec, log.on(config));
  checkIgnition(config, output, spec, log.on(config));
  return { diagnostics, result: { spec, config } };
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
