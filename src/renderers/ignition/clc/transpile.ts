import { type Diagnostic, hasErrors } from '../../../formats/diagnostic.ts';
import { alternatives } from '../../../formats/prose.ts';
import { readYaml } from '../../../formats/yaml/read.ts';
import { type Platform, platformsOf } from '../../../schemas/ignition/clc/platforms.ts';
import type { ClcTarget } from '../../../schemas/ignition/clc/targets.ts';
import { DiagnosticLog } from '../report.ts';
import {
  accepted,
  type NamedText,
  refused,
  strictly,
  type Transpiled,
  type TranspileInput,
} from '../transpiler.ts';
import { append, type Part, sourceOf } from './append.ts';
import { checkDisks } from './checks/disks.ts';
import { checkDocument, checkSections, nameButane } from './checks/document.ts';
import { checkFiles } from './checks/files.ts';
import { checkPasswd } from './checks/passwd.ts';
import { checkServices } from './checks/services.ts';
import { checkUnits } from './checks/units.ts';
import { decodeClc } from './decode.ts';
import { type Dialect, dialects } from './dialects.ts';
import { layOut } from './layout.ts';
import { reportOn } from './report.ts';
import { generatedUnits } from './services.ts';
import { translate } from './translate.ts';

interface Options {
  dialect: Dialect;
  platform?: Platform;
  strict: boolean;
  isMain: boolean;
  isFollowed: boolean;
}

/** A Container Linux Config and its snippets as Ignition, byte for byte as one provider writes it. */
export function transpileClc(input: TranspileInput, target: ClcTarget): Transpiled {
  const { main, snippets = [], pretty, strict = false } = input;
  const dialect = dialects[target];
  const platform = platformsOf(target).find(({ id }) => id === input.platform);
  // Provider 0.2 doesn't look at the platform until dynamic data needs it.
  if (input.platform && !platform && dialect.spec > 0) return refused([unknownPlatform(input, target)]);

  const results = [main, ...snippets].map((source, at) =>
    transpilePart(source, { dialect, platform, strict, isMain: at === 0, isFollowed: at < snippets.length }),
  );
  const found = results.flatMap(({ diagnostics }) => diagnostics.toSorted(byPosition));
  const diagnostics = strict ? strictly(found, dialect.lateWarnings) : found;
  if (hasErrors(diagnostics)) return refused(diagnostics);

  const parts = results.flatMap(({ part }) => part ?? []);
  const config = layOut(parts.map(({ ignition }) => ignition).reduce(append), dialect);
  return accepted(config, { pretty }, diagnostics, (path) => sourceOf(parts, path));
}

function transpilePart(
  { name: file, text }: NamedText,
  { dialect, platform, strict, isMain, isFollowed }: Options,
): { diagnostics: Diagnostic[]; part?: Part } {
  const { root, position, diagnostics: faults } = readYaml(text, { library: 'v1' });
  if (hasErrors(faults)) return { diagnostics: faults.map((fault) => ({ ...fault, file })) };
  const log = new DiagnosticLog(position);
  const { diagnostics } = log;
  const report = reportOn(root, file, log);
  const decoded = decodeClc(root, file, dialect, log);
  nameButane(root, diagnostics);
  if (isMain && dialect.spec === 3) checkSections(root, report);
  // Checks on values that failed to decode would only repeat those errors.
  if (log.failed) return { diagnostics };

  const { config } = decoded;
  const generated = generatedUnits(config, dialect, platform);
  checkDocument(config, root, dialect, report);
  checkFiles(config, strict, dialect, report.at('storage'));
  checkDisks(config, dialect, report.at('storage'));
  checkUnits(config, generated, dialect, report);
  checkPasswd(config, dialect, report.at('passwd'));
  checkServices(config, platform, dialect, report);
  if (isFollowed && (config.ignition?.config?.append?.length || config.ignition?.config?.replace)) {
    const message = 'The provider drops this when it appends a snippet. Move it to the last snippet.';
    report.at('ignition', 'config').advise('config-dropped-by-snippet', message);
  }
  return { diagnostics, part: { file, config, generated, ignition: translate(decoded, generated, dialect) } };
}

function unknownPlatform({ platform }: TranspileInput, target: ClcTarget): Diagnostic {
  const ids = alternatives(platformsOf(target).map(({ id }) => id));
  return {
    severity: 'error',
    code: 'unknown-platform',
    message: `There is no platform "${platform}". Choose ${ids}.`,
  };
}

function byPosition(a: Diagnostic, b: Diagnostic): number {
  return (a.line ?? 0) - (b.line ?? 0);
}
