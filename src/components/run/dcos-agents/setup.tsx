import { type ReactNode, useId, useMemo } from 'react';
import { create } from 'zustand';
import { counted } from '../../../formats/prose.ts';
import { Banner } from '../../../forms/ui/banner.tsx';
import { Button } from '../../../forms/ui/button.tsx';
import type { Install } from '../../../runners/dcos-agents/job.ts';
import {
  type Answers,
  type Problem,
  planInstall,
  type Question,
  questionsOf,
} from '../../../runners/dcos-agents/plan.ts';
import type { Resource } from '../../../schemas/resource.ts';
import { goToField } from '../../state/navigation.ts';
import { useWorkspace } from '../../state/workspace.ts';

/** By project, resource and expression. They last while the page is open, and are no part of the project. */
const useAnswers = create<Record<string, string>>(() => ({}));

interface FormPlan {
  install?: Install;
  problems: Problem[];
  questions: Question[];
  answers: Answers;
  answer(question: Question, text: string): void;
}

export function usePlan(id: number, { values, syntaxErrors }: Resource): FormPlan {
  const stored = useAnswers();
  const projectId = useWorkspace((workspace) => workspace.projectId);
  // The view is drawn again with each news of a run, and a plan checks every host's name.
  return useMemo(() => {
    const slotOf = ({ expression }: Question): string => `${projectId} ${id} ${expression}`;
    const questions = questionsOf(values);
    const answers = Object.fromEntries(
      questions.map((question) => [question.key, stored[slotOf(question)] ?? '']),
    );
    const { install, problems = [] } = planInstall(values, answers);
    return {
      install: syntaxErrors ? undefined : install,
      problems,
      questions,
      answers,
      answer: (question, text) => useAnswers.setState({ [slotOf(question)]: text }),
    };
  }, [stored, projectId, id, values, syntaxErrors]);
}

interface SetupProps {
  plan: FormPlan;
  hasSyntaxErrors: boolean;
  /** The buttons that start a run. */
  children: ReactNode;
}

export function Setup({ plan, hasSyntaxErrors, children }: SetupProps): ReactNode {
  const { install, problems, questions, answers, answer } = plan;
  const [formProblem] = problems.filter(({ key }) => !Object.hasOwn(answers, key));
  return (
    <>
      {questions.length > 0 && (
        <fieldset className="run-questions" data-own-undo>
          <legend>Only Terraform knows these values. Give them for this run.</legend>
          {questions.map((question) => (
            <AnswerField
              key={question.key}
              question={question}
              answer={answers[question.key] ?? ''}
              problem={problems.find(({ key }) => key === question.key)?.message}
              onChange={(text) => answer(question, text)}
            />
          ))}
        </fieldset>
      )}
      {hasSyntaxErrors && (
        <Banner severity="error">A file has text that the form can't read. Fix it first.</Banner>
      )}
      {formProblem && (
        <Banner
          severity="error"
          actions={<Button onClick={() => goToField(formProblem.path)}>Go to it</Button>}
        >
          {formProblem.label}: {formProblem.message}
        </Banner>
      )}
      <div className="toolbar">
        <p className="grow muted">{install && describeTargets(install)}</p>
        {children}
      </div>
    </>
  );
}

interface AnswerFieldProps {
  question: Question;
  answer: string;
  problem?: string;
  onChange(answer: string): void;
}

function AnswerField({ question, answer, problem, onChange }: AnswerFieldProps): ReactNode {
  const id = useId();
  const isWrong = answer.trim() !== '' && problem !== undefined;
  const takesSeveral = question.path[0] === 'agent_ips';
  const Control = takesSeveral ? 'textarea' : 'input';
  return (
    <div className="run-question">
      <label htmlFor={id}>
        <strong>{question.label}</strong> <code className="muted">{question.expression}</code>
      </label>
      <Control
        id={id}
        className="mono"
        value={answer}
        placeholder={takesSeveral ? 'One or more hosts, as a list in any form' : undefined}
        spellCheck={false}
        aria-invalid={isWrong}
        aria-describedby={`${id}-problem`}
        onChange={({ target }) => onChange(target.value)}
      />
      <p id={`${id}-problem`} className="severity error">
        {isWrong && problem}
      </p>
    </div>
  );
}

function describeTargets({ hosts, ssh, settings }: Install): string {
  const agents = counted(hosts.length, `${settings.agent_role} agent`);
  return `${agents}, as ${ssh.os_user}${ssh.bastion ? `, through ${ssh.bastion.host}` : ''}`;
}
