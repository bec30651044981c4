import { Play, Stethoscope } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { create } from 'zustand';
import type { RunStatus } from '../../bridge/protocol.ts';
import { Banner } from '../../forms/ui/banner.tsx';
import { Button } from '../../forms/ui/button.tsx';
import { dcosJob, type Install } from '../../runners/dcos-agents/job.ts';
import { planInstall, type Question, questionsOf } from '../../runners/dcos-agents/plan.ts';
import type { Resource } from '../../schemas/resource.ts';
import { goToField } from '../state/navigation.ts';
import { send } from './bridge.ts';
import { ConfirmDialog } from './confirm-dialog.tsx';

/** By resource and expression. They last while the page is open, and are no part of the project. */
const useAnswers = create<Record<string, string>>(() => ({}));

interface RunSetupProps {
  id: number;
  resource: Resource;
  lastRun?: RunStatus;
}

export function RunSetup({
  id,
  resource: { name, values, syntaxErrors },
  lastRun,
}: RunSetupProps): ReactNode {
  const stored = useAnswers();
  const [confirming, setConfirming] = useState<Install>();
  const slotOf = ({ expression }: Question): string => `${id} ${expression}`;
  const questions = questionsOf(values);
  const answers = Object.fromEntries(
    questions.map((question) => [question.key, stored[slotOf(question)] ?? '']),
  );
  const { install: planned, problems = [] } = planInstall(values, answers);
  const install = syntaxErrors ? undefined : planned;
  const mode = install?.settings.dcos_install_mode ?? values.dcos_install_mode;
  const [formProblem] = problems.filter(({ key }) => !Object.hasOwn(answers, key));

  return (
    <div className="run-setup">
      {questions.length > 0 && (
        <fieldset className="run-questions" data-own-undo>
          <legend>Only Terraform knows these values. Give them for this run.</legend>
          {questions.map((question) => (
            <AnswerField
              key={question.key}
              question={question}
              answer={answers[question.key] ?? ''}
              problem={problems.find(({ key }) => key === question.key)?.message}
              onChange={(answer) => useAnswers.setState({ [slotOf(question)]: answer })}
            />
          ))}
        </fieldset>
      )}
      {syntaxErrors && (
        <Banner severity="error">A file has text that the form can't read. Mend it first.</Banner>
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
        <Button
          icon={Stethoscope}
          disabled={!install}
          onClick={() =>
            install && send({ type: 'start', name, job: dcosJob('check', install), parallel: 10 })
          }
        >
          Check hosts
        </Button>
        <Button icon={Play} variant="primary" disabled={!install} onClick={() => setConfirming(install)}>
          {mode === 'upgrade' ? 'Upgrade…' : 'Install…'}
        </Button>
      </div>
      {confirming && (
        <ConfirmDialog
          install={confirming}
          lastRun={lastRun}
          onClose={() => setConfirming(undefined)}
          onConfirm={({ install, ...pace }) =>
            send({ type: 'start', name, job: dcosJob('run', install), ...pace })
          }
        />
      )}
    </div>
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
  const agents = `${hosts.length} ${settings.agent_role} ${hosts.length === 1 ? 'agent' : 'agents'}`;
  return `${agents}, as ${ssh.os_user}${ssh.bastion ? `, through ${ssh.bastion.host}` : ''}`;
}
