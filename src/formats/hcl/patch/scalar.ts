import { type Interpolated, isExpression, isInterpolated } from '../../expression.ts';
import { indentAt, nextLine } from '../../lines.ts';
import { type ExpressionNode, plainText, wrappedIn } from '../ast.ts';
import { mergeParts } from '../strings.ts';
import type { HclValue } from '../tree.ts';
import { argumentsOf } from '../values.ts';
import { legacyCode, type WriteContext, writeValue } from '../write-value.ts';
import type { Draft } from './draft.ts';
import { refillHeredoc } from './heredoc.ts';
import type { HclLineage } from './lineage.ts';
import { isBlank } from './lines.ts';

/** Where a value stands in the text. */
export interface Site {
  node: ExpressionNode;
  draft: Draft;
  context: WriteContext;
  lineage: HclLineage;
  /** Inside a `${…}`. */
  inCode?: boolean;
}

/** Writes a value anew, quoted as the old one was where that means the same. */
export function replaceValue(site: Site, before: HclValue, after: HclValue): void {
  const { node, draft, inCode } = site;
  const { text, syntax } = draft;
  const wrapped = wrappedIn(node);
  if (wrapped && isExpression(after)) {
    replaceValue({ ...site, node: wrapped, inCode: true }, before, after);
    return;
  }
  if (inCode && syntax === '0.11') {
    draft.replace(node, legacyCode(after));
    return;
  }
  const context = { ...site.context, indent: indentAt(text, node.from) };
  if (keepHeredoc({ ...site, context }, before, after)) return;

  const sharesLine = !isBlank(text, node.to, nextLine(text, node.to));
  const wasQuotedLines =
    node.type === 'template' &&
    !node.heredoc &&
    node.parts.some((part) => part.type === 'text' && part.text.includes('\n'));
  const isText = asParts(after) !== undefined;
  const value = writeValue(inOldQuoting(node, before, after), {
    ...context,
    quoted: isText && (sharesLine || wasQuotedLines || context.quoted),
  });
  draft.replace(node, value, value.endsLine && sharesLine ? `\n${context.indent}` : '');
}

/** Writes a value in another syntax, with no regard for how the old one was quoted. */
export function rewriteValue({ node, draft, context }: Site, value: HclValue): void {
  const { text } = draft;
  const quoted = context.quoted || !isBlank(text, node.to, nextLine(text, node.to));
  const written = writeValue(value, { ...context, indent: indentAt(text, node.from), quoted });
  if (written.text !== text.slice(node.from, node.to) || written.spans.length > 0)
    draft.replace(node, written);
}

/** An importer may read `"3"` as a number, or `3` as text. Terraform converts either way. */
function inOldQuoting(node: ExpressionNode, before: HclValue, after: HclValue): HclValue {
  if (typeof before === 'object' || typeof before !== typeof after) return after;
  if (typeof before !== 'string') return plainText(node) === String(before) ? String(after) : after;
  const wasBare = node.type === 'literal' && String(node.value) === before;
  if (!wasBare || !/^(?:true|false|0|[1-9]\d{0,14})$/.test(String(after))) return after;
  return JSON.parse(String(after)) as number | boolean;
}

function keepHeredoc({ node, draft, context }: Site, before: HclValue, after: HclValue): boolean {
  const [chomped] = argumentsOf(node, 'chomp') ?? [];
  const heredoc = chomped ?? node;
  const oldParts = asParts(before);
  const newParts = asParts(after);
  const last = newParts?.at(-1);
  if (heredoc.type !== 'template' || !heredoc.heredoc || !oldParts || !newParts || typeof last !== 'string')
    return false;
  const chomps = !last.endsWith('\n');
  if (chomps && (last.endsWith('\r') || (!chomped && (context.constant || context.syntax === '0.11'))))
    return false;
  // In a list or a call, a line break would be needed where the `)` was.
  if (chomped && !chomps && !isBlank(draft.text, node.to, nextLine(draft.text, node.to))) return false;

  const ended = (parts: Interpolated['parts'], add: boolean): Interpolated => ({
    parts: add ? [...parts, '\n'] : parts,
  });
  const refilled = refillHeredoc(
    heredoc,
    ended(oldParts, Boolean(chomped)),
    ended(newParts, chomps),
    draft,
    context,
  );
  if (refilled === undefined) return false;
  if (chomps && !chomped) draft.replace(node, `chomp(${refilled}\n${context.indent})`);
  else draft.replace(chomps ? heredoc : node, refilled);
  return true;
}

function asParts(value: HclValue): Interpolated['parts'] | undefined {
  if (typeof value === 'string') return [value];
  return isInterpolated(value) ? mergeParts(value.parts) : undefined;
}
