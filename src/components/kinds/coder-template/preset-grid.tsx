import { type ReactNode, useId, useMemo } from 'react';
import { playTemplate } from '../../../checks/coder-template/workspace/play.ts';
import type { Question } from '../../../checks/coder-template/workspace/questions.ts';
import type { Path } from '../../../formats/path.ts';
import { type FieldProps, useFormHost } from '../../../forms/form-host.ts';
import { literalOf } from '../../../schemas/coder-template/common.ts';
import { prebuildHoursInWords } from '../../../schemas/coder-template/cron-words.ts';
import type { Preset } from '../../../schemas/coder-template/preset.ts';
import { useSelectedFiles } from './selected-files.ts';

const noPresets: Preset[] = [];

/** Presets against parameters. Each column is played with its own answers, so conditional parameters follow them. */
export function PresetGrid({ path, value }: FieldProps): ReactNode {
  const files = useSelectedFiles();
  const presets: Preset[] = Array.isArray(value) ? value : noPresets;
  const columns = useMemo(
    () =>
      presets.map((preset) => ({
        preset,
        title: literalOf(preset.name) ?? preset.label ?? 'Unnamed',
        questions: playTemplate(files, { answers: answersOf(preset) }).questions,
      })),
    [files, presets],
  );
  const rows = new Map(columns.flatMap(({ questions }) => questions.map(({ name, title }) => [name, title])));
  if (columns.length === 0) return null;
  return (
    <div className="preset-grid">
      <table aria-label="Presets against parameters">
        <thead>
          <tr>
            <th scope="col">Parameter</th>
            {columns.map(({ title }, at) => (
              <th scope="col" key={at}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Array.from(rows, ([name, rowTitle]) => (
            <tr key={name}>
              <th scope="row">{rowTitle}</th>
              {columns.map(({ preset, title, questions }, at) => (
                <td key={at}>
                  <Cell
                    label={`${rowTitle} in ${title}`}
                    answers={preset.parameters}
                    path={[...path, at, 'parameters']}
                    question={questions.find((question) => question.name === name)}
                  />
                </td>
              ))}
            </tr>
          ))}
          <tr>
            <th scope="row">Prebuilt</th>
            {presets.map(({ prebuilds }, at) => (
              <td key={at}>
                {prebuilds ? prebuildsInWords(prebuilds) : <span className="muted">None</span>}
              </td>
            ))}
          </tr>
        </tbody>
      </table>
    </div>
  );
}

interface CellProps {
  label: string;
  answers: Preset['parameters'];
  path: Path;
  /** Unset where the preset's other answers switch the parameter off. */
  question: Question | undefined;
}

function Cell({ label, answers = [], path, question }: CellProps): ReactNode {
  const { edit } = useFormHost();
  const faultId = useId();
  if (!question) return <span className="muted">Not asked</span>;
  if (!Array.isArray(answers)) return <span className="muted">An expression</span>;
  const at = answers.findIndex(({ key }) => key === question.name);
  const answer = literalOf(answers[at]?.value ?? '');
  if (answer === undefined) return <span className="muted">An expression</span>;

  const onChange = ({ target: { value } }: { target: { value: string } }): void => {
    if (at < 0)
      edit([{ type: 'insert', path: [...path, answers.length], rows: [{ key: question.name, value }] }]);
    else if (value === '') edit([{ type: 'remove', path: [...path, at] }]);
    else edit([{ path: [...path, at, 'value'], value }], true);
  };
  const fault = at < 0 ? undefined : question.fault;
  const control = {
    'aria-label': label,
    'aria-invalid': Boolean(fault),
    'aria-describedby': faultId,
    value: answer,
    onChange,
  };
  const choices = choicesOf(question);
  return (
    <>
      {choices.length > 0 ? (
        <select {...control}>
          <option value="">Owner's choice</option>
          {answer && !choices.some(({ value }) => value === answer) && <option>{answer}</option>}
          {choices.map(({ name, value }) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      ) : (
        <input {...control} placeholder="Owner's choice" />
      )}
      <div id={faultId} className="answer-fault">
        {fault}
      </div>
    </>
  );
}

/** Empty where the answer has to be typed. */
function choicesOf({ control, options, moreOptions }: Question): { name: string; value: string }[] {
  if (control === 'checkbox' || control === 'switch')
    return ['true', 'false'].map((value) => ({ name: value, value }));
  return moreOptions || control === 'multi-select' ? [] : options;
}

function answersOf({ parameters }: Preset): Record<string, string> {
  const rows = Array.isArray(parameters) ? parameters : [];
  return Object.fromEntries(
    rows.map(({ key, value = '' }) => [key, literalOf(value)]).filter(([, text]) => text !== undefined),
  );
}

function prebuildsInWords({ instances, scheduling }: NonNullable<Preset['prebuilds']>): string {
  const count = (value: unknown): string => (typeof value === 'number' ? String(value) : 'some');
  const scheduled = (scheduling?.schedule ?? []).map(
    (row) => `${count(row.instances)} ${prebuildHoursInWords(literalOf(row.cron) ?? '') ?? 'on a schedule'}`,
  );
  return [...scheduled, `${count(instances)} ${scheduled.length > 0 ? 'otherwise' : 'at all times'}`].join(
    '; ',
  );
}
