import { Trash2 } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { isExpression, isInterpolated } from '../../formats/expression.ts';
import type { Path } from '../../formats/path.ts';
import { interpolatedCodec } from '../../forms/controls/codecs.ts';
import { LeafControl } from '../../forms/controls/leaf-control.tsx';
import { FieldProblems } from '../../forms/field-problems.tsx';
import { useFormHost, type WidgetProps } from '../../forms/form-host.ts';
import { useRevealWithin } from '../../forms/form-marks.ts';
import { useOffers } from '../../forms/offers.ts';
import { Button, IconButton, onFirstClick } from '../../forms/ui/button.tsx';
import { Suggestions } from '../../forms/ui/suggestions.tsx';
import type { GroupField, LeafField, ListField } from '../../schemas/field.ts';
import type { TemplateNode, TemplateValues } from '../../schemas/templating/template.ts';
import { useSelected } from '../state/renderings.ts';
import './nodes-table.css';

/** A row for each node and a column for each variable. The usual list is there for all that a cell can't do. */
export function NodesTable({ field, path, value, scope, children }: WidgetProps): ReactNode {
  const { edit } = useFormHost();
  const nodes = value as TemplateNode[] | undefined;
  const variables = useSelected(
    (resource) => (resource?.values.template as TemplateValues | undefined)?.variables,
  );
  const [asList, setAsList] = useState(false);
  const revealed = useRevealWithin(path)?.path.slice(path.length);
  if (!asList && revealed?.length && revealed[1] !== 'name') setAsList(true);
  if (!nodes?.length) return children;

  const switcher = (
    <Button variant="quiet" className="form-link" onClick={() => setAsList(!asList)}>
      {asList ? 'Show as a table' : 'Show as a list, to reorder or use expressions'}
    </Button>
  );
  if (asList)
    return (
      <>
        {children}
        {switcher}
      </>
    );

  const open = (variables ?? []).flatMap((variable) =>
    variable.value === undefined && !variable.secret ? (variable.name ?? []) : [],
  );
  const columns = [
    ...new Set([...open, ...nodes.flatMap(({ values = [] }) => values.flatMap(({ key }) => key ?? []))]),
  ];
  const nameField = ((field as ListField).item as GroupField).children.name as LeafField;
  return (
    <>
      <div className="nodes-table">
        <table>
          <thead>
            <tr>
              <th>Name</th>
              {columns.map((name) => (
                <th key={name} className="mono">
                  {name}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {nodes.map((node, row) => {
              const at = [...path, row];
              const title = node.name || `node ${row + 1}`;
              return (
                <tr key={at.join('/')}>
                  <td>
                    <LeafControl
                      field={nameField}
                      path={[...at, 'name']}
                      value={node.name}
                      scope={scope}
                      id={`node-${row}`}
                      label={`Name of node ${row + 1}`}
                    />
                    <FieldProblems path={[...at, 'name']} id={`node-${row}-problems`} />
                  </td>
                  {columns.map((name) => (
                    <Cell key={name} node={node} at={at} name={name} label={`${name} of ${title}`} />
                  ))}
                  <td>
                    <IconButton
                      icon={Trash2}
                      label={`Remove ${title}`}
                      onClick={onFirstClick(() => edit([{ type: 'remove', path: at }]))}
                    />
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      {columns.length === 0 && (
        <p className="help">Each variable that has no value of its own gets a column here.</p>
      )}
      {switcher}
    </>
  );
}

interface CellProps {
  node: TemplateNode;
  at: Path;
  name: string;
  label: string;
}

function Cell({ node: { values = [] }, at, name, label }: CellProps): ReactNode {
  const { edit, focused } = useFormHost();
  const found = values.findIndex(({ key }) => key === name);
  const path = [...at, 'values', found < 0 ? values.length : found];
  const held = values[found]?.value;
  const isCode = isExpression(held);
  const offers = useOffers([name]);
  const listId = useId();
  const type = (text: string): void => {
    const value = isCode ? { expr: text } : text;
    edit([{ path, value: text === '' ? undefined : { key: name, value } }], text !== '');
  };
  return (
    <td>
      <input
        className={isCode ? 'expression mono' : undefined}
        aria-label={label}
        list={offers.length > 0 ? listId : undefined}
        autoComplete="off"
        spellCheck={false}
        readOnly={isInterpolated(held) || (typeof held === 'string' && held.includes('\n'))}
        value={isCode ? held.expr : interpolatedCodec.format(held)}
        onFocus={() => focused([...path, 'value'])}
        onChange={(event) => type(event.target.value)}
      />
      <Suggestions id={listId} suggestions={offers} />
      <FieldProblems path={[...path, 'key']} />
      <FieldProblems path={[...path, 'value']} />
    </td>
  );
}
