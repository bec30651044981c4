import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { FormProvider, useForm } from 'react-hook-form';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { isSame, reusing, type Values } from '../../formats/path.ts';
import { FieldProblems } from '../../forms/field-problems.tsx';
import { type FormHost, FormHostContext } from '../../forms/form-host.ts';
import { markProblems } from '../../forms/form-marks.ts';
import { GroupBody } from '../../forms/group-body.tsx';
import { Button } from '../../forms/ui/button.tsx';
import type { Field, GroupField } from '../../schemas/field.ts';
import { fit } from '../../schemas/fit.ts';
import { applyOperations, type Operation } from '../../schemas/operations.ts';
import { Unwritable } from '../../tasks/core/config.ts';
import { formOf, type Place, type Summary, settingEdit, Visit } from '../../tasks/core/edit.ts';
import type { Source } from '../../tasks/core/system.ts';
import type { OverviewProps } from '../kinds/kind-ui.ts';
import { goToField } from '../state/navigation.ts';
import { entriesOf, follow, sourceOf } from './actions.ts';
import { widgets } from './widgets.tsx';

interface TaskFormProps extends OverviewProps {
  source: Source;
  place: Place;
  entry: Summary;
}

/** What a field holds that the config doesn't give back, such as an empty row. It lasts while the config's value does. */
interface Typed {
  value: unknown;
  inConfig: unknown;
  refusal?: string;
}

const formPath = ['task'];
const entryPath = ['task-entry'];

/** One entry's form. Its values are read from the config, and each change becomes operations on the config. */
export function TaskForm(props: TaskFormProps): ReactNode {
  const { resource, source, place, entry, problems, host } = props;
  const [typed, setTyped] = useState<Record<string, Typed>>({});
  const read = formOf(source, place);
  const held = Object.entries(typed).filter(
    ([key, { inConfig }]) => key in read.values && isSame(inConfig, read.values[key]),
  );
  const last = useRef<{ props: TaskFormProps; root: GroupField; values: Values }>(undefined);
  const values = reusing(last.current?.values, {
    ...read.values,
    ...Object.fromEntries(held.map(([key, { value }]) => [key, value])),
  });
  const variables = host
    .references({ target: resource.target, template: true })
    .filter(({ onlyInTemplate }) => onlyInTemplate);
  const root = shownRoot(
    read.root,
    last.current?.root,
    variables.map(({ expr }) => `\${${expr}}`),
  );
  last.current = { props, root, values };

  const taskHost = useMemo((): FormHost => {
    let [visit, valuesAfter] = [new Visit(), {}];
    const edit = (operations: Operation[], isTyping?: boolean): void => {
      if (!last.current) return;
      const { id, source: shown, place, entry } = last.current.props;
      const now = sourceOf(id);
      // A hash or a picked file comes late, and by then another entry may stand here.
      if (!now || now.snippet !== shown.snippet) return;
      if (!isTyping && entriesOf(id, place.task)[place.index]?.title !== entry.title) return;
      const own = operations.map((operation) => ({ ...operation, path: operation.path.slice(1) }));
      const key = String(own[0]?.path[0]);
      const value = applyOperations(last.current.root, last.current.values, own).values[key];
      // An undo, or a change in a pane, ends the visit too.
      if (!isTyping || !isSame(now.values, valuesAfter)) visit = new Visit();
      let refusal: string | undefined;
      const operationsOn = (source: Source): Operation[] => {
        try {
          return settingEdit(source, place, key, value);
        } catch (error) {
          if (!(error instanceof Unwritable)) throw error;
          refusal = error.message;
          return [];
        }
      };
      const step = isTyping
        ? visit.type(now, operationsOn)
        : { operations: operationsOn(now), isRepeatable: false };
      if (step.operations.length > 0) host.edit(step.operations, step.isRepeatable);
      const after = sourceOf(id) ?? now;
      valuesAfter = after.values;
      setTyped((others) => ({
        ...others,
        [key]: { value, refusal, inConfig: formOf(after, place).values[key] },
      }));
      follow(id, place, entry);
    };
    const original = (shown: Diagnostic): Diagnostic =>
      last.current?.props.problems.find(
        ({ code, message }) => code === shown.code && message === shown.message,
      ) ?? shown;
    return {
      ...host,
      edit,
      widgets,
      focused() {
        visit = new Visit();
        host.focused(last.current?.props.entry.parts[0] ?? []);
      },
      fix: (problem) => host.fix(original(problem)),
      dismiss: (problem) => host.dismiss(original(problem)),
    };
  }, [host]);

  useEffect(() => {
    const invalid = fit(read.root, values, resource.target).diagnostics;
    const refused = held.flatMap(([key, { refusal: message }]): Diagnostic[] =>
      message && !invalid.some(({ path }) => path?.[0] === key)
        ? [{ severity: 'error', code: 'not-written', message, path: [key] }]
        : [],
    );
    const own = [...invalid, ...refused].map((problem) => ({
      ...problem,
      path: [...formPath, ...(problem.path ?? [])],
    }));
    // What the checks say of the text would only repeat an error at a field.
    const ofText =
      own.length > 0
        ? []
        : problems.map((problem) => ({
            ...problem,
            path: entryPath,
            inField: undefined,
            related: undefined,
          }));
    markProblems([...own, ...ofText], (path) => path);
  });

  const form = useForm({ shouldUnregister: true });
  const scope = useMemo(() => ({ target: resource.target }), [resource.target]);
  const [main] = entry.parts;
  return (
    <FormProvider {...form}>
      <FormHostContext value={taskHost}>
        <GroupBody field={root} path={formPath} value={values} scope={scope} />
        <FieldProblems path={entryPath} />
        {main && (
          <Button variant="quiet" className="muted task-source" onClick={() => goToField(main)}>
            Show in All fields
          </Button>
        )}
      </FormHostContext>
    </FormProvider>
  );
}

/**
 * Fields are made anew for each config, and the form memoizes by identity, so each that looks the same stays.
 * In a template any text may be `${name}`, so no field needs the switch to an expression.
 * A field that is common only while it is set, such as a schedule, stays in sight when it is emptied.
 */
function shownRoot(root: GroupField, last: GroupField | undefined, variables: string[]): GroupField {
  const looks = (field: Field | undefined): string =>
    JSON.stringify(field, (key, value) => (key === 'check' ? undefined : value));
  const children = Object.entries(root.children).map(([key, fresh]) => {
    const own = last?.children[key]?.common && !fresh.common ? { ...fresh, common: true } : fresh;
    const field =
      own.control === 'text' && variables.length > 0
        ? { ...own, suggestions: [...variables, ...(own.suggestions ?? [])] }
        : own;
    return [key, looks(field) === looks(last?.children[key]) ? last?.children[key] : field];
  });
  return { ...root, scope: undefined, children: Object.fromEntries(children) };
}
