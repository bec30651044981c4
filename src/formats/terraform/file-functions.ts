import { toBase64 } from '../bytes.ts';
import { resolvePath } from '../file-path.ts';
import { parseTemplate } from '../hcl/parse.ts';
import { referencesOf } from '../hcl/references.ts';
import { positionsIn } from '../spans.ts';
import { Evaluator } from '../template/evaluate.ts';
import { Fault, invalid } from '../template/faults.ts';
import {
  anyValue,
  type FunctionTable,
  fixed,
  keepingUnknowns,
  variadic,
} from '../template/functions/define.ts';
import { functions } from '../template/functions/table.ts';
import { placeholderMark } from '../template/placeholders.ts';
import type { TemplateObject, TemplateValue } from '../template/types.ts';
import { dependingOn, Unknown } from '../template/unknown.ts';
import { asList, asSet, asText, isObject, own, toObject } from '../template/values.ts';
import type { Evaluation } from './evaluation.ts';
import { globMatcher } from './glob.ts';

const placeholders = new RegExp(`${placeholderMark}-[a-z\\d-]*`, 'g');

/**
 * The functions that a module has beside a template's. Relative paths start at `root`, the root module's folder.
 * A file that isn't in the repo may be ignored by Git or lie outside it, so it is unknown rather than missing.
 */
export function moduleFunctions(evaluation: Evaluation, root: string): FunctionTable {
  const { repo } = evaluation;

  const read = (path: TemplateValue, use: (text: string, path: string) => TemplateValue): TemplateValue => {
    if (path instanceof Unknown) {
      for (const match of filesLike(evaluation, root, path)) evaluation.noteRead(match);
      return dependingOn(path);
    }
    const inRepo = pathInRepo(root, asText(path));
    if (inRepo !== undefined) evaluation.noteRead(inRepo);
    const text = inRepo === undefined ? undefined : repo.file(inRepo)?.text;
    if (inRepo !== undefined && text !== undefined) return use(text, inRepo);
    return evaluation.unknown(`file(${JSON.stringify(path)})`);
  };
  const digestOfFile = (name: string): FunctionTable[string] =>
    fixed([anyValue], (path, budget) => read(path, (text) => functions[name]?.apply([text], budget) ?? null));

  const table: FunctionTable = {
    ...keepingUnknowns({
      file: fixed([anyValue], (path) => read(path, (text) => text)),
      filebase64: fixed([anyValue], (path) => read(path, (text) => toBase64(text))),
      filebase64sha256: digestOfFile('base64sha256'),
      filemd5: digestOfFile('md5'),
      filesha1: digestOfFile('sha1'),
      filesha256: digestOfFile('sha256'),
      filesha512: digestOfFile('sha512'),
      templatefile: fixed([anyValue, anyValue], (path, variables) =>
        read(path, (text, name) => renderText(evaluation, name, text, variables, table)),
      ),
      templatestring: fixed([anyValue, anyValue], (text, variables) =>
        text instanceof Unknown
          ? dependingOn(text)
          : renderText(evaluation, 'the template', asText(text), variables, table),
      ),
    }),
    fileexists: fixed([asText], (path) => {
      const inRepo = pathInRepo(root, path);
      if (inRepo !== undefined) evaluation.noteRead(inRepo);
      return (
        (inRepo !== undefined && repo.file(inRepo) !== undefined) ||
        evaluation.unknown(`fileexists(${JSON.stringify(path)})`, false)
      );
    }),
    fileset: fixed([asText, asText], (path, pattern, budget) => {
      const inRepo = pathInRepo(root, path);
      const folder = inRepo && `${inRepo}/`;
      const matches = globMatcher(pattern.replace(/^\.\//, ''));
      const all = folder === undefined ? [] : repo.filesUnder(folder);
      budget.spend(200 + all.length * 2);
      const names = all.map((file) => file.path.slice(folder?.length)).filter(matches);
      for (const name of names) evaluation.noteRead(folder + name);
      const call = `fileset(${JSON.stringify(path)}, ${JSON.stringify(pattern)})`;
      return names.length > 0 ? asSet(names) : evaluation.unknown(call, asSet([]));
    }),
  };
  return table;
}

/** Terraform 0.11 wrote its lists and maps as calls. */
export const legacyFunctions: FunctionTable = keepingUnknowns({
  list: variadic([], anyValue, (items) => asList(items)),
  map: variadic([], anyValue, (items) =>
    Object.fromEntries(
      items.flatMap((key, at) => (at % 2 === 0 ? [[asText(key), items[at + 1] ?? null]] : [])),
    ),
  ),
});

export function pathInRepo(root: string, path: string): string | undefined {
  return /^[/~]/.test(path) ? undefined : resolvePath(root, path);
}

/** The files that a path with unknown parts may name, as `nodes/${each.key}.yaml` does. */
export function filesLike({ repo }: Evaluation, root: string, path: Unknown): string[] {
  const guess = typeof path.standIn === 'string' ? path.standIn : '';
  const known = guess.replace(placeholders, '');
  // With no known part, it would match most anything.
  const inRepo = /[^./]/.test(known) ? pathInRepo(root, guess) : undefined;
  if (!inRepo) return [];
  const pieces = inRepo.split(placeholders);
  const matches = globMatcher(pieces.map((piece) => piece.replace(/[\\*?[{]/g, '\\$&')).join('*'));
  const folder = pieces[0]?.replace(/[^/]*$/, '') ?? '';
  return repo.filesUnder(folder).flatMap((file) => (matches(file.path) ? [file.path] : []));
}

/** A template's variables, where even their names may be unknown. `needed` are those that it refers to. */
export function templateVariables(passed: TemplateValue, needed: readonly string[]): TemplateObject {
  if (!(passed instanceof Unknown)) return toObject(passed);
  const guess = passed.standIn !== undefined && isObject(passed.standIn) ? passed.standIn : {};
  const variable = (name: string): TemplateValue => {
    const value = own(guess, name);
    return value === undefined ? passed.part(name) : dependingOn(passed, value);
  };
  return Object.fromEntries(needed.map((name) => [name, variable(name)]));
}

/** What `templatefile` gives for a template inside an expression. */
export function renderText(
  { budget, samples }: Evaluation,
  name: string,
  text: string,
  passed: TemplateValue,
  table?: FunctionTable,
): TemplateValue {
  budget.spend(text.length / 8);
  const parsed = parseTemplate(text);
  if (parsed.error) return invalid(`${name}:${parsed.error.line}: ${parsed.error.message}`);
  const needed = [...new Set(referencesOf(parsed.node).flatMap(({ names }) => names.slice(0, 1)))];
  const variables = templateVariables(passed, needed);
  const missing = needed.find((variable) => !Object.hasOwn(variables, variable));
  if (missing) invalid(`${name} needs the variable \`${missing}\`.`);
  try {
    const environment = { variables, samples, budget, functions: table, allowsUnknowns: true };
    return new Evaluator({ text, syntax: 'current' }, environment).evaluate(parsed.node);
  } catch (fault) {
    if (!(fault instanceof Fault && fault.code === 'template-value')) throw fault;
    return invalid(`${name}:${positionsIn(text)(fault.range?.from ?? 0).line}: ${fault.message}`);
  }
}
