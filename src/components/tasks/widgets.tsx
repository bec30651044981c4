import { FileKey, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type FormHost, useFormHost, type WidgetProps } from '../../forms/form-host.ts';
import { Button, IconButton, onFirstClick } from '../../forms/ui/button.tsx';
import { hashPassword, passwordProblem } from '../../tasks/password.ts';
import { pickFiles } from '../browser-files.ts';
import { notify } from '../state/notices.ts';

/** The password lives only in this input. The form gets its hash, on Enter or on leaving. */
function Password({ value, path }: WidgetProps): ReactNode {
  const { edit } = useFormHost();
  const [password, setPassword] = useState('');
  const [isHashing, setIsHashing] = useState(false);
  const problem = passwordProblem(password);
  const commit = async (): Promise<void> => {
    if (!password || problem) return;
    setPassword('');
    setIsHashing(true);
    edit([{ path, value: await hashPassword(password) }]);
    setIsHashing(false);
  };
  return (
    <>
      <div className="control">
        <input
          type="password"
          aria-label="Password"
          aria-invalid={problem !== undefined}
          autoComplete="new-password"
          placeholder={isHashing ? 'Hashing…' : value ? 'Set. Type to replace it' : 'None'}
          value={password}
          onChange={({ target }) => setPassword(target.value)}
          onKeyDown={({ key }) => key === 'Enter' && commit()}
          onBlur={commit}
        />
        {value !== undefined && (
          <IconButton
            icon={Trash2}
            label="Remove password"
            onClick={() => edit([{ path, value: undefined }])}
          />
        )}
      </div>
      {problem && <p className="field-problem error">{problem}</p>}
    </>
  );
}

const maxKeyFileBytes = 2 ** 16;

function PublicKeys({ value, path, children }: WidgetProps): ReactNode {
  const { edit } = useFormHost();
  const addFiles = async (): Promise<void> => {
    const keys = Array.isArray(value) ? value.filter(Boolean) : [];
    for (const file of await pickFiles({ multiple: true })) {
      const text = file.size > maxKeyFileBytes ? '' : await file.text();
      const lines = text
        .split('\n')
        .map((line) => line.trim())
        .filter((line) => /^(?!#).*\b(ssh|ecdsa|sk)-\S+ AAAA/.test(line));
      if (lines.length === 0)
        return notify(
          `${file.name} holds no OpenSSH public key. Pick the file that ends in .pub.`,
          'warning',
        );
      keys.push(...lines);
    }
    if (keys.length > 0) edit([{ path, value: [...new Set(keys)] }]);
  };
  return (
    <>
      {children}
      <Button icon={FileKey} variant="quiet" className="form-link" onClick={addFiles}>
        Add from a .pub file
      </Button>
    </>
  );
}

const week = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

function Days({ field, value, path, children }: WidgetProps): ReactNode {
  const { edit, references } = useFormHost();
  const names =
    String(value ?? '')
      .toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  const chosen = week.filter((day) => names.some((name) => name.startsWith(day.toLowerCase())));
  // A template's value has to be typed.
  const isTemplate = references({ target: '', template: true }).some(({ onlyInTemplate }) => onlyInTemplate);
  if (isTemplate || chosen.length !== names.length) return children;
  const toggle = (day: string): void =>
    edit([
      {
        path,
        value: week.filter((other) => chosen.includes(other) !== (other === day)).join(', ') || undefined,
      },
    ]);
  return (
    <fieldset className="task-days" aria-label={field.label}>
      {week.map((day) => (
        <Button key={day} aria-pressed={chosen.includes(day)} onClick={() => toggle(day)}>
          {day}
        </Button>
      ))}
    </fieldset>
  );
}

function Action({ field, path }: WidgetProps): ReactNode {
  const { edit } = useFormHost();
  return (
    <Button
      variant="quiet"
      className="form-link task-action"
      onClick={onFirstClick(() => edit([{ path, value: true }]))}
    >
      {field.label}
    </Button>
  );
}

export const widgets: FormHost['widgets'] = {
  password: Password,
  'public-keys': PublicKeys,
  days: Days,
  action: Action,
};
