import { Pencil } from 'lucide-react';
import { type ReactNode, useId, useMemo } from 'react';
import { IconButton } from '../../../forms/ui/button.tsx';
import { Prose } from '../../../forms/ui/prose.tsx';
import { type Question, questionsOf } from '../../../schemas/coder-template/questions.ts';
import { type Template, template } from '../../../schemas/coder-template/template.ts';
import { groupOf } from '../../../schemas/field.ts';
import { fit } from '../../../schemas/fit.ts';
import { goToField } from '../../state/navigation.ts';
import { resourceOf, useRenderings } from '../../state/renderings.ts';
import type { ViewProps } from '../kind-ui.ts';

/** The form that Coder shows whoever creates a workspace. Its controls work, and change nothing. */
export function OwnerForm({ id }: ViewProps): ReactNode {
  const parameters = useRenderings(() => resourceOf(id)?.values.parameters);
  const target = useRenderings(() => resourceOf(id)?.target ?? '');
  const questions = useMemo(() => {
    const fitted: Template = fit(groupOf(template), { parameters }, target).values;
    return questionsOf(fitted.parameters ?? []);
  }, [parameters, target]);
  return (
    <div className="owner-form" data-own-undo>
      <header>
        <h2>New workspace</h2>
        <p className="muted">
          What Coder asks whoever creates a workspace. Answers here aren't saved. Modules may ask more.
        </p>
      </header>
      <label className="question">
        <strong>Workspace name</strong>
        <input placeholder="my-workspace" />
      </label>
      {questions.map((question) => (
        <QuestionView key={question.index} question={question} />
      ))}
      {questions.length === 0 && (
        <p className="muted">Add a parameter to ask for more, such as a size or a repository.</p>
      )}
    </div>
  );
}

function QuestionView({ question }: { question: Question }): ReactNode {
  const { index, title, description, remarks, answers, control } = question;
  return (
    <fieldset className="question" aria-label={title}>
      <div className="question-head">
        <strong>{title}</strong>
        {remarks.map((remark) => (
          <span key={remark} className="remark">
            {remark}
          </span>
        ))}
        <IconButton
          icon={Pencil}
          label={`Edit ${title}`}
          onClick={() => goToField(['parameters', index, 'label'])}
        />
      </div>
      {description && (
        <p className="muted">
          <Prose text={description} />
        </p>
      )}
      <Answer key={JSON.stringify([control, answers, question.options])} question={question} />
    </fieldset>
  );
}

function Answer({ question }: { question: Question }): ReactNode {
  const { title, control, isNumber, answers, options, min, max } = question;
  const group = useId();
  const common = { 'aria-label': title, defaultValue: answers.join(', ') };
  const distinct = [...new Map(options.map((option) => [option.value, option])).values()];
  switch (control) {
    case 'radio':
    case 'multi-select':
      return distinct.map(({ name, value, description }) => (
        <label key={value} className="answer-option">
          <input
            type={control === 'radio' ? 'radio' : 'checkbox'}
            name={group}
            defaultChecked={answers.includes(value)}
          />
          {name || value}
          <span className="muted">{description}</span>
        </label>
      ));
    case 'dropdown':
      return (
        <select {...common}>
          {answers.length === 0 && <option value="">Choose one</option>}
          {distinct.map(({ name, value }) => (
            <option key={value} value={value}>
              {name || value}
            </option>
          ))}
        </select>
      );
    case 'checkbox':
    case 'switch':
      return <input type="checkbox" aria-label={title} defaultChecked={answers[0] === 'true'} />;
    case 'slider':
      return <input type="range" min={min} max={max} {...common} />;
    case 'textarea':
      return <textarea rows={3} {...common} />;
    default:
      return <input type={isNumber ? 'number' : 'text'} min={min} max={max} {...common} />;
  }
}
