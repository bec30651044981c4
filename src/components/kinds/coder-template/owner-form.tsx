import { type ReactNode, useMemo, useState } from 'react';
import { playTemplate, unknownsOf } from '../../../checks/coder-template/workspace/play.ts';
import { Banner } from '../../../forms/ui/banner.tsx';
import type { Template } from '../../../schemas/coder-template/template.ts';
import type { ViewProps } from '../kind-ui.ts';
import { OwnerQuestion } from './owner-question.tsx';
import { useTemplateFiles } from './selected-files.ts';
import { WorkspaceSummary } from './workspace-summary.tsx';

/** The form that Coder shows whoever creates a workspace. It evaluates the template's text, and changes nothing. */
export function OwnerForm({ id, result }: ViewProps): ReactNode {
  return <PlayedForm key={id} id={id} result={result} />;
}

function PlayedForm({ result }: ViewProps): ReactNode {
  const { resource } = result;
  const files = useTemplateFiles(result);
  const [ownerName, setOwnerName] = useState('');
  const [variables, setVariables] = useState<Record<string, string>>({});
  const [workspaceName, setWorkspaceName] = useState('');
  const [groups, setGroups] = useState('');
  /** Unset until the owner chooses, and empty for none. */
  const [presetName, setPresetName] = useState<string>();
  const [typed, setTyped] = useState<Record<string, string>>({});

  const { played, preset } = useMemo(() => {
    const given = Object.fromEntries(Object.entries(variables).filter(([, text]) => text !== ''));
    const owner = {
      workspaceName,
      ownerName,
      variables: given,
      groups: groups.split(',').flatMap((group) => group.trim() || []),
    };
    const plain = playTemplate(files, { ...owner, answers: typed });
    const preset = plain.presets.find(({ name, isDefault }) =>
      presetName === undefined ? isDefault : name === presetName,
    );
    const played = preset
      ? playTemplate(files, { ...owner, answers: { ...typed, ...preset.answers } })
      : plain;
    return { played, preset };
  }, [files, workspaceName, ownerName, variables, groups, presetName, typed]);

  const { questions, presets } = played;
  const { parameters }: Template = resource.values;
  const readsGroups = files.some(
    ({ path, text = '' }) => path.endsWith('.tf') && /\.(owner_)?groups\b/.test(text),
  );
  // Only what the form or the figures wait for is asked, and it stays once it has been entered.
  const awaited = unknownsOf(played);
  const asksOwner =
    ownerName !== '' || awaited.some((name) => /^data\.coder_workspace_owner\..*\.name$/.test(name));
  const asked = [
    ...new Set([...awaited.filter((name) => played.openVariables.includes(name)), ...Object.keys(variables)]),
  ].sort();
  return (
    <div className="owner-view" data-own-undo>
      <div className="owner-form">
        <header>
          <h2>New workspace</h2>
          <p className="muted">What Coder asks whoever creates a workspace. Answers here aren't saved.</p>
        </header>
        {resource.syntaxErrors && (
          <Banner severity="warning">A file doesn't parse, so what it declares is missing here.</Banner>
        )}
        <label className="question">
          <strong>Workspace name</strong>
          <input
            placeholder="my-workspace"
            value={workspaceName}
            onChange={({ target }) => setWorkspaceName(target.value)}
          />
        </label>
        {asksOwner && (
          <label className="question">
            <strong>The owner's user name</strong>
            <input value={ownerName} onChange={({ target }) => setOwnerName(target.value)} />
          </label>
        )}
        {asked.map((name) => (
          <label key={name} className="question">
            <span>
              <strong>{name}</strong> <span className="muted">is set by whoever pushes the template</span>
            </span>
            <input
              value={variables[name] ?? ''}
              onChange={({ target }) => setVariables({ ...variables, [name]: target.value })}
            />
          </label>
        ))}
        {readsGroups && (
          <label className="question">
            <strong>The owner's groups</strong>
            <input
              placeholder="admins, data-science"
              value={groups}
              onChange={({ target }) => setGroups(target.value)}
            />
          </label>
        )}
        {presets.length > 0 && (
          <label className="question">
            <strong>Preset</strong>
            <select value={preset?.name ?? ''} onChange={({ target }) => setPresetName(target.value)}>
              <option value="">None</option>
              {presets.map(({ name }, at) => (
                <option key={at}>{name}</option>
              ))}
            </select>
          </label>
        )}
        {questions.map((question, at) => (
          <OwnerQuestion
            // A question keeps the focus while those around it come and go.
            key={questions.findIndex(({ name }) => name === question.name) === at ? question.name : at}
            question={question}
            row={parameters?.findIndex(({ label }) => label !== undefined && label === question.label) ?? -1}
            isPreset={Object.hasOwn(preset?.answers ?? {}, question.name)}
            onAnswer={(answer) => setTyped({ ...typed, [question.name]: answer })}
          />
        ))}
        {questions.length === 0 && (
          <p className="muted">Add a parameter to ask for more, such as a size or a repository.</p>
        )}
      </div>
      <WorkspaceSummary played={played} />
    </div>
  );
}
