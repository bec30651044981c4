import { type Diagnostic, hasErrors } from '../../../formats/diagnostic.ts';
import type { Path } from '../../../formats/path.ts';
import type { TemplateValue } from '../../../formats/template/types.ts';
import { type Cause, Unknown, unknownIn } from '../../../formats/template/unknown.ts';
import { own } from '../../../formats/template/values.ts';
import type { EvaluatedInstance } from '../../../schemas/templating/evaluated.ts';
import type { Expansion } from '../../templating/expansion.ts';
import { asMisfit, isAboutPlaceholder, placeholderLines } from '../../templating/placeholders.ts';
import { transpile } from '../transpile.ts';
import type { NamedText, Transpiled, TranspileInput } from '../transpiler.ts';
import { type IgnitionResource, partsOf } from './parts.ts';

/** A text for the transpiler: the `expansion` of a source, or what the code in a `field` evaluates to. */
export interface Config extends NamedText {
  expansion?: Expansion;
  field?: Path;
  /** It has placeholders somewhere. */
  isGuess?: boolean;
}

/** The main config and its snippets, in order, and the missing values that they depend on. */
export function configsOf(
  resource: IgnitionResource,
  expansions: readonly Expansion[],
  instance: EvaluatedInstance | undefined,
): { configs: Config[]; causes: Cause[] } {
  const causes = expansions.flatMap((expansion) => expansion.causes);
  const evaluated = (code: string | undefined, field: Path): Config[] => {
    const value = own(instance?.texts ?? {}, code ?? '') ?? null;
    causes.push(...(unknownIn(value)?.causes ?? []));
    return textsIn(value).map((config, at) => ({ ...config, name: [...field, at].join('.'), field }));
  };
  const [main, ...snippets] = partsOf(resource).map(({ key, values, at, file }): Config[] => {
    if (key === 'expression') return evaluated(values.expression, [...at, key]);
    const expansion = expansions.find(({ source }) => source.path === file);
    return expansion ? [{ name: file, text: expansion.text, expansion }] : [];
  });
  const more = evaluated(resource.values.terraform?.moreSnippets, ['terraform', 'moreSnippets']);
  return { configs: main?.length ? [...main, ...snippets.flat(), ...more] : [], causes };
}

/** An unknown config is left out if it is one bare placeholder, and kept if it has YAML around its placeholders. */
function textsIn(value: TemplateValue, isGuess = false): Pick<Config, 'text' | 'isGuess'>[] {
  if (value instanceof Unknown) return textsIn(value.standIn ?? null, true);
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, isGuess));
  return typeof value === 'string' && (!isGuess || /[\n{]/.test(value)) ? [{ text: value, isGuess }] : [];
}

/** What the transpiler makes of the configs, but for its findings about placeholders. `place` gives the rest a field. */
export function transpileConfigs(
  configs: [Config, ...Config[]],
  settings: Omit<TranspileInput, 'main' | 'snippets'>,
  target: string,
  place: (diagnostic: Diagnostic) => Diagnostic,
): Transpiled {
  const [main, ...snippets] = configs;
  const lines = placeholderLines(configs.flatMap(({ expansion }) => expansion ?? []));
  const transpiled = transpile({ main, snippets, ...settings }, target);
  const diagnostics = transpiled.diagnostics.flatMap((found) => {
    const { expansion, field, isGuess } = configs.find(({ name }) => name === found.file) ?? {};
    const traced = expansion?.trace(found) ?? found;
    const kept = isGuess || isAboutPlaceholder(traced, lines) ? asMisfit(traced) : [traced];
    return kept.map((one) => (field ? inEvaluatedText(one, field) : place(one)));
  });
  // Strict mode may have refused only a warning about a placeholder.
  if (settings.strict && transpiled.output === null && !hasErrors(diagnostics))
    return transpileConfigs(configs, { ...settings, strict: false }, target, place);
  return { ...transpiled, diagnostics };
}

/** Such a text has no pane to point into. */
function inEvaluatedText({ severity, code, message, line }: Diagnostic, path: Path): Diagnostic {
  const where = line ? `On line ${line} of the config that this gives` : 'In the config that this gives';
  return { severity, code, message: `${where}: ${message}`, path };
}
