import { closestWord } from '../../formats/closest-word.ts';
import { blocksOf } from '../../formats/hcl/module.ts';
import { entriesOf, findBlocks } from '../../formats/hcl/values.ts';
import { unknownIn } from '../../formats/template/unknown.ts';
import type { RepoFile } from '../../formats/terraform/repo.ts';
import type { Finding, Rule } from '../rule.ts';
import type { Subject } from './subject.ts';
import { type Instance, instancesOf, ofType } from './workspace/instances.ts';
import { presetOf } from './workspace/play.ts';
import { questionOf } from './workspace/questions.ts';
import { textOf } from './workspace/shown.ts';

/** Each is played on its own, so a template that generates hundreds has only its first ones checked. */
const maxPresets = 30;

export const presetValue: Rule<Subject> = {
  code: 'preset-value',
  summary:
    "A preset answers a parameter that isn't there, which Coder passes over, or gives a value that the parameter refuses, so no workspace can be made from it.",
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

    const faultOf = (name: string, value: string): string | undefined => {
      const asked = questions.filter((question) => question.name === name);
      if (asked.length > 0) {
        const isRefused = asked.every(({ fault }) => fault);
        return isRefused ? `${preset.name} sets ${name} to "${value}". ${asked[0]?.fault}` : undefined;
      }
      // One that is switched off for this owner may be on for another.
      if (!knowsAll || declared.includes(name)) return undefined;
      const meant =
        questions.find(({ label }) => label === name)?.name ??
        closestWord(
          name,
          questions.map((question) => question.name),
        );
      return `No parameter is called ${name}, so ${preset.name} sets nothing with it.${meant ? ` Did you mean ${meant}?` : ''}`;
    };
    return Object.entries(preset.answers).flatMap(([name, value]) => {
      const message = faultOf(name, value);
      const node = entriesOf(code.node)?.find((entry) => entry.name === name)?.value ?? code.node;
      return message ? [{ message, ...code.file.place(node.from) }] : [];
    });
  });
}
