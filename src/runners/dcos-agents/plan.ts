import { isExpression, isInterpolated } from '../../formats/expression.ts';
import { getIn, type Path, pathKey, setIn, type Values } from '../../formats/path.ts';
import type { SpannedText } from '../../formats/spans.ts';
import { wordsOfList } from '../../formats/word-list.ts';
import { agentScript } from '../../renderers/dcos-agents/script.ts';
import { agentsFieldAt } from '../../schemas/dcos-agents/resource.ts';
import { defaults, settingNames } from '../../schemas/dcos-agents/settings.ts';
import { type Install, installSchema } from './job.ts';

/** A field that holds a Terraform expression, whose value only the user can give. */
export interface Question {
  key: string;
  path: Path;
  label: string;
  expression: string;
}

export type Answers = Readonly<Record<string, string>>;

export interface Problem {
  /** The field, or the question, at fault. */
  key: string;
  path: Path;
  label: string;
  message: string;
}

export type InstallPlan =
  { install: Install; problems?: undefined } | { install?: undefined; problems: Problem[] };

const sshNames = ['os_user', 'ssh_port', 'identity_file', 'bastion'];

export function questionsOf(values: Values): Question[] {
  const rows = Array.isArray(values.agent_ips) ? values.agent_ips.map((_, row) => ['agent_ips', row]) : [];
  const paths: Path[] = [
    ...rows,
    ...['agent_ips', 'num_agents', ...settingNames, ...sshNames].map((name) => [name]),
    ...['host', 'user', 'port'].map((name) => ['bastion', name]),
  ];
  return paths.flatMap((path) => {
    const expression = sourceOf(getIn(values, path));
    return expression === undefined
      ? []
      : [{ key: pathKey(path), path, label: agentsFieldAt(path).label, expression }];
  });
}

/** Turns a form's values, and the answers for its expressions, into an install that the bridge accepts. */
export function planInstall(values: Values, answers: Answers): InstallPlan {
  const questions = questionsOf(values);
  const unanswered = questions.filter(({ key }) => !answers[key]?.trim());
  if (unanswered.length > 0) {
    return {
      problems: unanswered.map(({ path, expression }) => problem(path, `Give the value of ${expression}.`)),
    };
  }
  let resolved = values;
  for (const { key, path } of questions) resolved = setIn(resolved, path, fromText(answers[key] ?? '', path));

  const listed = listedHosts(resolved.agent_ips, questions);
  const count = resolved.num_agents ?? listed.length;
  if (typeof count !== 'number' || count < 0 || count > listed.length) {
    return {
      problems: [problem(['num_agents'], `Enter a number up to ${listed.length}, the number of hosts.`)],
    };
  }
  const hosts = [...new Map(listed.slice(0, count).map(({ host, path }) => [host, path]))];
  const pick = (names: readonly string[]): Values =>
    Object.fromEntries(names.map((name) => [name, resolved[name] ?? getIn(defaults, [name])]));
  const { data: install, error } = installSchema.safeParse(
    {
      hosts: hosts.map(([host]) => host),
      ssh: pick(sshNames),
      settings: pick(settingNames),
      deferred: settingNames.filter((name) => questions.some(({ key }) => key === name)),
    },
    { error: () => 'Fill this in.' },
  );
  if (install) return { install };

  const problems = error.issues.map(({ path: [part, ...rest], message }) => {
    if (part !== 'hosts') return problem(rest as Path, message);
    const [host, path] = hosts[Number(rest[0])] ?? [];
    return path ? problem(path, `"${host}": ${message}`) : problem(['agent_ips'], message);
  });
  return { problems: [...new Map(problems.toReversed().map((one) => [one.key, one])).values()].reverse() };
}

/** The script that an install runs: the one that its resource exports. */
export function scriptOf({ settings, deferred }: Install): SpannedText {
  const known = settingNames.filter((name) => !deferred.includes(name));
  return agentScript(Object.fromEntries(known.map((name) => [name, settings[name]])));
}

function sourceOf(value: unknown): string | undefined {
  if (isExpression(value)) return value.expr;
  if (!isInterpolated(value)) return undefined;
  return value.parts.map((part) => (typeof part === 'string' ? part : `\${${part.expr}}`)).join('');
}

function fromText(answer: string, path: Path): unknown {
  const text = answer.trim();
  const { control } = agentsFieldAt(path);
  if (control === 'number' && /^\d+$/.test(text)) return Number(text);
  if (control === 'toggle' && /^(true|false)$/.test(text)) return text === 'true';
  return text;
}

/** An answer may hold several hosts, also as `terraform output` prints a list. */
function listedHosts(list: unknown, questions: Question[]): { host: unknown; path: Path }[] {
  const rows: [Path, unknown][] = Array.isArray(list)
    ? list.map((row, index) => [['agent_ips', index], row])
    : [[['agent_ips'], list ?? '']];
  const asked = new Set(['agent_ips', ...questions.map(({ key }) => key)]);
  return rows.flatMap(([path, row]) => {
    if (!asked.has(pathKey(path))) return [{ host: row, path }];
    return wordsOfList(String(row)).map((host) => ({ host, path }));
  });
}

function problem(path: Path, message: string): Problem {
  return { key: pathKey(path), path, label: agentsFieldAt(path).label, message };
}
