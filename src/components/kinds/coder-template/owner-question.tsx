import { Pencil } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import type { Played } from '../../../checks/coder-template/workspace/play.ts';
import { IconButton } from '../../../forms/ui/button.tsx';
import { Prose } from '../../../forms/ui/prose.tsx';
import { parseList } from '../../../schemas/coder-template/parameter-rules.ts';
import { goToField } from '../../state/navigation.ts';
import { DependsOn } from './workspace-summary.tsx';

interface AnswerProps {
  question: Played['questions'][number];
  onAnswer(answer: string): void;
}

/** `row` is its place among the form's parameters, or -1. */
export function OwnerQuestion({
  question,
  row,
  isPreset,
  onAnswer,
}: AnswerProps & { row: number; isPreset: boolean }): ReactNode {
  const { title, description, remarks, value, onlyIf, moreOptions, fault } = question;
  return (
    <fieldset className="question" aria-label={title}>
      <div className="question-head">
        <strong>{title}</strong>
        {[...(isPreset ? ['Set by the preset'] : []), ...remarks].map((remark) => (
          <span key={remark} className="remark">
            {remark}
          </span>
        ))}
        {row >= 0 && (
          <IconButton
            icon={Pencil}
            label={`Edit ${title}`}
            onClick={() => goToField(['parameters', row, 'label'])}
          />
        )}
      </div>
      {description && (
        <p className="muted">
          <Prose text={description} />
        </p>
      )}
      <fieldset className="question" disabled={isPreset}>
        <Answer question={question} onAnswer={onAnswer} />
      </fieldset>
      <DependsOn what="Whether it is asked" names={onlyIf} />
      <DependsOn what="Its default" names={value.dependsOn} />
      <DependsOn what="Its list of options" names={moreOptions} />
      {fault && (
        <p className="answer-fault" role="alert">
          {fault}
        </p>
      )}
    </fieldset>
  );
}

function Answer({ question, onAnswer }: AnswerProps): ReactNode {
  const { title, control, isNumber, value, options, moreOptions, min, max } = question;
  const group = useId();
  const common = {
    'aria-label': title,
    value: value.text,
    onChange: ({ target }: { target: { value: string } }) => onAnswer(target.value),
  };
  const isMultiple = control === 'multi-select';
  const chosen = isMultiple ? (parseList(value.text) ?? []) : [value.text];
  const toggled = (item: string): string =>
    JSON.stringify(
      options.flatMap(({ value }) => ((value === item) === chosen.includes(value) ? [] : [value])),
    );
  // With options that can't be listed, the value is typed.
  switch (moreOptions ? 'input' : control) {
    case 'radio':
    case 'multi-select':
      return options.map(({ name, value, description }) => (
        <label key={value} className="answer-option">
          <input
            type={isMultiple ? 'checkbox' : 'radio'}
            name={group}
            checked={chosen.includes(value)}
            onChange={() => onAnswer(isMultiple ? toggled(value) : value)}
          />
          {name || value}
          <span className="muted">{description}</span>
        </label>
      ));
    case 'dropdown':
      return (
        <select {...common}>
          {!options.some((option) => option.value === value.text) && (
            <option value={value.text}>Choose one</option>
          )}
          {options.map(({ name, value }) => (
            <option key={value} value={value}>
              {name || value}
            </option>
          ))}
        </select>
      );
    case 'checkbox':
    case 'switch':
      return (
        <input
          type="checkbox"
          aria-label={title}
          checked={value.text === 'true'}
          onChange={({ target }) => onAnswer(String(target.checked))}
        />
      );
    case 'slider':
      return (
        <span className="answer-slider">
          <input type="range" min={min} max={max} {...common} /> {value.text}
        </span>
      );
    case 'tag-select':
      return <Tags question={question} onAnswer={onAnswer} />;
    case 'textarea':
      return <textarea rows={3} {...common} />;
    default:
      return <input type={isNumber ? 'number' : 'text'} min={min} max={max} {...common} />;
  }
}

/** A list, typed with commas. The text stays as typed while it still stands for the answer. */
function Tags({ question: { title, value }, onAnswer }: AnswerProps): ReactNode {
  const [typed, setTyped] = useState('');
  const asAnswer = (text: string): string =>
    JSON.stringify(text.split(',').flatMap((tag) => tag.trim() || []));
  return (
    <input
      aria-label={title}
      value={asAnswer(typed) === value.text ? typed : (parseList(value.text) ?? []).join(', ')}
      onChange={({ target }) => {
        setTyped(target.value);
        onAnswer(asAnswer(target.value));
      }}
    />
  );
}
