import { applyEdits } from '../../formats/diagnostic.ts';
import { renameReference } from '../../formats/hcl/references.ts';
import { setIn } from '../../formats/path.ts';
import type { Agent } from '../../schemas/coder-template/agent.ts';
import type { App } from '../../schemas/coder-template/app.ts';
import { defaultDataLabel } from '../../schemas/coder-template/blocks.ts';
import { coder2, coder06 } from '../../schemas/coder-template/common.ts';
import { providerVersionFor } from '../../schemas/coder-template/provider-version.ts';
import { movedToOwner } from '../../schemas/coder-template/references.ts';
import { readdress } from '../../schemas/coder-template/rename.ts';
import type { Script } from '../../schemas/coder-template/script.ts';
import type { Template } from '../../schemas/coder-template/template.ts';
import { dataAddress } from '../../schemas/coder-template/wiring.ts';
import type { ParsedFiles } from '../../schemas/resource.ts';
import type { UpgradeNote, Upgrader } from '../importer.ts';

export const coderTemplateUpgrader: Upgrader<Template> = {
  upgrade({ target, values: old, parsed: oldParsed }) {
    if (target !== coder06) return undefined;
    const notes: UpgradeNote[] = [
      {
        outcome: 'changed',
        what: 'The provider version',
        why: `It is now ${providerVersionFor(coder2)}, which needs a current Coder server.`,
      },
    ];
    const { values: moved, parsed } = moveOwner(old, oldParsed, notes);
    const scripts = [...(moved.scripts ?? [])];
    const agents = moved.agents?.map((agent) => upgradeAgent(agent, scripts, notes));
    const apps = moved.apps?.map((app) => upgradeApp(app, notes));
    const values = setIn(
      { ...moved, ...(agents && { agents }), ...(apps && { apps }), ...(scripts.length > 0 && { scripts }) },
      ['layout', 'provider_version'],
      undefined,
    );
    return {
      kind: 'coder-template',
      target: coder2,
      values,
      notes,
      keepsText: true,
      ...(parsed && { parsed: withoutFeatureFlag(parsed, notes) }),
    };
  },
};

/** The owner's details have a data source of their own. Hand-written blocks use them too, so the text changes with the values. */
function moveOwner(
  template: Template,
  parsed: ParsedFiles | undefined,
  notes: UpgradeNote[],
): { values: Template; parsed?: ParsedFiles } {
  let values = template;
  let text = parsed;
  for (const [oldName, newName] of movedToOwner) {
    const from = `${dataAddress(template, 'workspace')}.${oldName}`;
    const to = `${dataAddress(template, 'owner')}.${newName}`;
    const edits = readdress(values, from, to);
    const files = changeTerraform(text?.files ?? {}, (source) => renameReference(source, from, to));
    if (edits.length === 0 && !files) continue;
    notes.push({ outcome: 'changed', what: from, why: `It is now ${to}.` });
    values = applyEdits(values, edits);
    if (!text || !files) continue;
    text = { ...text, files, values: applyEdits(text.values, readdress(text.values, from, to)) };
    values = setIn(values, ['layout', 'owner', 'label'], values.layout?.owner?.label ?? defaultDataLabel);
  }
  return { values, parsed: text };
}

/** `undefined` where nothing changes. */
function changeTerraform(
  files: ParsedFiles['files'],
  change: (source: string) => string,
): ParsedFiles['files'] | undefined {
  const changed = Object.entries(files).map(
    ([path, source]) => [path, /^[^/]+\.tf$/.test(path) ? change(source) : source] as const,
  );
  return changed.some(([path, source]) => source !== files[path]) ? Object.fromEntries(changed) : undefined;
}

function withoutFeatureFlag(parsed: ParsedFiles, notes: UpgradeNote[]): ParsedFiles {
  const files = changeTerraform(parsed.files, (source) =>
    source.replace(/^[ \t]*feature_use_managed_variables[ \t]*=[ \t]*"?\w+"?[ \t]*\r?\n/m, ''),
  );
  if (!files) return parsed;
  notes.push({
    outcome: 'dropped',
    what: 'feature_use_managed_variables',
    why: 'Variables are always managed now.',
  });
  return { ...parsed, files };
}

/** Adds to `scripts` those whose timeout only a `coder_script` can hold. */
function upgradeAgent(old: Agent, scripts: Script[], notes: UpgradeNote[]): Agent {
  const { login_before_ready: login, startup_script_timeout, shutdown_script_timeout, ...agent } = old;
  const note = (outcome: UpgradeNote['outcome'], key: string, why: string): void => {
    notes.push({ outcome, what: `${key} of the agent ${agent.label}`, why });
  };
  const moveScript = (
    phase: 'startup' | 'shutdown',
    timeout: Script['timeout'],
    settings: Script,
  ): boolean => {
    const key = `${phase}_script` as const;
    const script = agent[key];
    if (timeout === undefined) {
      if (script !== undefined) note('changed', key, 'It timed out after 300 seconds, and now has no limit.');
      return false;
    }
    if (script === undefined) {
      note('dropped', `${key}_timeout`, 'There is no script for it to limit.');
      return false;
    }
    const label = `${agent.label}_${phase}`;
    scripts.push({
      label,
      agent: agent.label,
      script,
      timeout,
      ...settings,
      ...(agent.count !== undefined && { count: agent.count }),
      ...(agent.file && { file: agent.file }),
    });
    delete agent[key];
    note(
      'changed',
      `${key} and ${key}_timeout`,
      `They are now the script ${label}, since only a coder_script has a timeout.`,
    );
    return true;
  };

  const blocks = typeof login === 'object' ? { expr: `!(${login.expr})` } : login === false || undefined;
  const isMoved = moveScript('startup', startup_script_timeout, {
    display_name: 'Startup script',
    run_on_start: true,
    ...(blocks && { start_blocks_login: blocks }),
  });
  moveScript('shutdown', shutdown_script_timeout, { display_name: 'Shutdown script', run_on_stop: true });
  if (login !== undefined && !isMoved) {
    agent.startup_script_behavior =
      typeof login === 'object'
        ? { expr: `(${login.expr}) ? "non-blocking" : "blocking"` }
        : login
          ? 'non-blocking'
          : 'blocking';
  }
  if (login !== undefined)
    note(
      'changed',
      'login_before_ready',
      `It is now ${isMoved ? "the script's start_blocks_login" : 'startup_script_behavior'}.`,
    );
  if (agent.dir !== undefined) note('changed', 'dir', 'It stays and still works, but 2.x deprecates it.');
  return agent;
}

function upgradeApp({ name, relative_path: relative, ...app }: App, notes: UpgradeNote[]): App {
  const note = (outcome: UpgradeNote['outcome'], key: string, why: string): void => {
    notes.push({ outcome, what: `${key} of the app ${app.label}`, why });
  };
  if (name !== undefined) {
    app.display_name ??= name;
    note('changed', 'name', 'It is now display_name.');
  }
  if (relative === true) note('dropped', 'relative_path', 'An app is served on a path by default.');
  else if (relative !== undefined) {
    app.subdomain ??= relative === false || { expr: `!(${relative.expr})` };
    note('changed', 'relative_path', 'It is now subdomain, which means the opposite.');
  }
  if (app.command !== undefined && app.subdomain !== undefined) {
    delete app.subdomain;
    note('dropped', 'subdomain', 'An app that runs a command has no address, and 2.x refuses the pair.');
  }
  return app;
}
