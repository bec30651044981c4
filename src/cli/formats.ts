import { isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../package.json' with { type: 'json' };
import type { RuleInfo } from '../checks/rule.ts';
import type { Diagnostic } from '../formats/diagnostic.ts';
import { repositoryOf } from './repository.ts';

/** The ways in which `check` prints diagnostics for a program to read. */
export const formats = { json: asJson, sarif: asSarif, github: asAnnotations };

function asJson(diagnostics: readonly Diagnostic[]): string {
  const published = diagnostics.map(({ severity, code, effect, message, file, line, column, fix }) => ({
    ...{ severity, code, effect, message, file, line, column },
    fix: fix && { title: fix.title },
  }));
  return `${JSON.stringify(published, null, 2)}\n`;
}

/** SARIF 2.1.0, which code scanning services read. */
function asSarif(diagnostics: readonly Diagnostic[], known: readonly RuleInfo[]): string {
  const rules = [...new Set(diagnostics.map(({ code }) => code))].map((id) => {
    const text = known.find(({ code }) => code === id)?.summary;
    return { id, shortDescription: text && sarifMessage(text) };
  });
  const results = diagnostics.map(({ severity, code, effect, message, file = '.', line, column }) => {
    const path = inRepository(file);
    const uri = isAbsolute(path)
      ? pathToFileURL(path).href
      : path.split('/').map(encodeURIComponent).join('/');
    // GitHub shows no result that lacks a line.
    const region = { startLine: line ?? 1, startColumn: line && column };
    return {
      ruleId: code,
      level: severity === 'advice' ? 'note' : severity,
      message: sarifMessage(message),
      locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
      properties: effect && { effect },
    };
  });
  const run = {
    tool: { driver: { name: 'Kindling', version, rules } },
    columnKind: 'utf16CodeUnits',
    results,
  };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}

/** In SARIF, `{0}` stands for an argument and `[a](b)` is a link, while a message may quote either. */
function sarifMessage(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, '$&$&').replaceAll('](', '\\](') };
}

/** Workflow commands, which GitHub Actions shows on a pull request's lines. */
function asAnnotations(diagnostics: readonly Diagnostic[]): string {
  const lines = diagnostics.map(({ severity, code, message, file, line, column }) => {
    const properties = Object.entries({
      file: file && inRepository(file),
      line,
      col: line && column,
      title: code,
    })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`);
    const level = severity === 'advice' ? 'notice' : severity;
    return `::${level} ${properties.join(',')}::${message.replace(/[%\r\n]/g, encodeURIComponent)}\n`;
  });
  return lines.join('');
}

/** GitHub takes paths from the top of the repository, wherever it is checked out and wherever a step runs. */
function inRepository(file: string): string {
  if (file === '<stdin>') return file;
  const top = repositoryOf('.') ?? repositoryOf(file) ?? process.env.GITHUB_WORKSPACE ?? '.';
  const path = relative(top, file).replaceAll(sep, '/');
  return path.startsWith('../') ? file : path || '.';
}
