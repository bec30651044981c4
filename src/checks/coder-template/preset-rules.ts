import { closestWord } from '../../formats/closest-word.ts';
import type { Fix } from '../../formats/diagnostic.ts';
import type { EntryNode } from '../../formats/hcl/ast.ts';
import { blocksOf } from '../../formats/hcl/module.ts';
import { entriesOf, findBlocks } from '../../formats/hcl/values.ts';
import { writeKey } from '../../formats/hcl/write-value.ts';
import { unknownIn } from '../../formats/template/unknown.ts';
import type { RepoFile } from '../../formats/terraform/repo.ts';
import type { Finding, Rule } from '../rule.ts';
import type { Subject } from './subject.ts';
import { type Instance, instancesOf, ofType } from './workspace/instances.ts';
import { presetOf } from './workspace/play.ts';
import { type Question, questionOf } from './workspace/questions.ts';
import { textOf } from './workspace/shown.ts';

/** Each is played on its own, so a template that generates hundreds has only its first ones checked. */
const maxPresets = 30;

export const presetValue: Rule<Subject> = {
  code: 'preset-value',
  summary:
    "A preset answers a parameter that isn't there, which Coder passes over, or gives a value that the parameter refuses, so no workspace can be made from it.",
  fixes: 'Changes a mistaken name to that of the parameter.',
  check: ({ module, files }) =>
    blocksOf(module, 'data', 'coder_workspace_preset').length > 0 ? checkPresets(files) : [],
};

export const prebuildAnswer: Rule<Subject> = {
  code: 'prebuild-lacks-answer',
  summary:
    'A preset with prebuilds leaves out a parameter that has no default. A prebuild has no owner to ask, so it is never built.',
  check: ({ module, files }) =>
    blocksOf(module, 'data', 'coder_workspace_preset').some((block) => findBlocks(block, 'prebuilds')[0])
      ? checkPrebuilds(files)
      : [],
};

function checkPrebuilds(files: readonly RepoFile[]): Finding[] {
  return presetsIn(files).flatMap(({ scope }) => {
    const { block } = scope;
    const [prebuilds] = block ? findBlocks(block, 'prebuilds') : [];
    if (!block || !prebuilds || scope.module.call || unknownIn(scope.argument('parameters') ?? null))
      return [];
    const { name, answers } = presetOf(scope);
    return ofType(instancesOf(files, { answers }), 'coder_parameter').flatMap(
      ({ scope: parameter, onlyIf }) => {
        const asked = textOf(parameter.argument('name'));
        const isRequired = !onlyIf && (parameter.argument('default') ?? null) === null;
        if (!isRequired || asked === undefined || Object.hasOwn(answers, asked)) return [];
        const message = `${name} is prebuilt, but doesn't answer ${asked}, which has no default. Add an answer or a default.`;
        return [{ message, ...block.file.place(prebuilds.from) }];
      },
    );
  });
}

function presetsIn(files: readonly RepoFile[]): Instance[] {
  return ofType(instancesOf(files), 'coder_workspace_preset').slice(0, maxPresets);
}

function checkPresets(files: readonly RepoFile[]): Finding[] {
  return presetsIn(files).flatMap(({ scope }) => {
    const code = scope.code('parameters');
    if (!code || scope.module.call) return [];
    const preset = presetOf(scope);
    // With the preset's own answers, since other parameters and their options may follow from them.
    const played = instancesOf(files, { answers: preset.answers });
    const parameters = ofType(played, 'coder_parameter').map(({ scope }) => scope);
    const questions = parameters.map((parameter) => questionOf(parameter, preset.answers));
    const knowsAll =
      played.unseenModules.length === 0 &&
      played.root.declarations.whole.failures.length === 0 &&
      parameters.every((parameter) => textOf(parameter.argument('name')) !== undefined);
    const declared = blocksOf(scope.module.declarations.whole, 'data', 'coder_parameter').map((block) =>
      textOf(scope.module.instancesOf(block)[0]?.argument('name')),
    );

    return Object.entries(preset.answers).flatMap(([name, value]): Finding[] => {
      const entry = entriesOf(code.node)?.find((entry) => entry.name === name);
      const place = code.file.place((entry?.value ?? code.node).from);
      const asked = questions.filter((question) => question.name === name);
      if (asked.length > 0) {
        const message = `${preset.name} sets ${name} to "${value}". ${asked[0]?.fault}`;
        return asked.every(({ fault }) => fault) ? [{ message, ...place }] : [];
      }
      // One that is switched off for this owner may be on for another.
      if (!knowsAll || declared.includes(name)) return [];
      const meant = meantBy(
        name,
        questions.filter((question) => !Object.hasOwn(preset.answers, question.name)),
      );
      const message = `No parameter is called ${name}, so ${preset.name} sets nothing with it.${meant ? ` Did you mean ${meant}?` : ''}`;
      const isEditable = entry && meant && code.file.path.endsWith('.tf');
      return [{ message, ...place, ...(isEditable && { fix: rekeying(code.file.path, entry, meant) }) }];
    });
  });
}

/** A block's label is easily taken for the name that Coder stores the answer under. */
function meantBy(key: string, unanswered: readonly Question[]): string | undefined {
  const names = unanswered.map(({ name }) => name);
  return unanswered.find(({ label }) => label === key)?.name ?? closestWord(key, names);
}

/** A guess, since it changes what the preset's workspaces get. */
function rekeying(file: string, { key: { from, to } }: EntryNode, name: string): Fix {
  return {
    title: `Change to ${name}`,
    guess: true,
    textEdits: [{ file, from, to, insert: writeKey(name, 'current') }],
  };
}
