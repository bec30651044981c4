import type { Range } from '../spans.ts';
import type { HclSyntax } from './tree.ts';

/** Parsed text, which the offsets of its nodes point into. */
export interface HclSource {
  text: string;
  syntax: HclSyntax;
}

export interface HclDocument extends HclSource {
  body: BodyNode[];
}

/** What stands between braces. */
export type Member = BodyNode | EntryNode;

export type BodyNode = AttributeNode | BlockNode;

export interface AttributeNode extends Range {
  type: 'attribute';
  name: string;
  nameTo: number;
  value: ExpressionNode;
}

export interface BlockNode extends Range {
  type: 'block';
  name: string;
  labels: string[];
  labelRanges: Range[];
  /** The offset of the opening brace. */
  open: number;
  body: BodyNode[];
}

export type ExpressionNode =
  | TemplateNode
  | ListNode
  | ObjectNode
  | CallNode
  | ForNode
  | (Range & { type: 'literal'; value: number | boolean | null })
  | (Range & { type: 'variable'; name: string })
  | (Range & { type: 'member'; object: ExpressionNode; name: string })
  | (Range & { type: 'index'; object: ExpressionNode; key: ExpressionNode })
  /** `each` is a chain of lookups that starts at an `element`. */
  | (Range & { type: 'splat'; object: ExpressionNode; each: ExpressionNode })
  | (Range & { type: 'element' })
  | (Range & { type: 'group'; inner: ExpressionNode })
  | (Range & { type: 'unary'; operator: string; operand: ExpressionNode })
  | (Range & { type: 'binary'; operator: string; left: ExpressionNode; right: ExpressionNode })
  | (Range & { type: 'conditional'; condition: ExpressionNode; yes: ExpressionNode; no: ExpressionNode });

export interface TemplateNode extends Range {
  type: 'template';
  parts: TemplatePart[];
  heredoc?: { marker: string; flush: boolean };
}

export interface ListNode extends Range {
  type: 'list';
  items: ExpressionNode[];
}

export interface ObjectNode extends Range {
  type: 'object';
  entries: EntryNode[];
}

export interface EntryNode extends Range {
  type: 'entry';
  /** A bare key is a template of its name. */
  key: ExpressionNode;
  /** The key, unless it is computed. */
  name?: string;
  nameTo: number;
  value: ExpressionNode;
}

export interface CallNode extends Range {
  type: 'call';
  name: string;
  args: ExpressionNode[];
  /** The last argument is followed by `...`. */
  spread: boolean;
}

export interface LoopHeader {
  keyName?: string;
  valueName: string;
  collection: ExpressionNode;
}

export interface ForNode extends Range, LoopHeader {
  type: 'for';
  /** Present when it builds an object. */
  key?: ExpressionNode;
  value: ExpressionNode;
  grouped: boolean;
  condition?: ExpressionNode;
}

export type TemplatePart =
  | TextPart
  | (Range & { type: 'interpolation'; expression: ExpressionNode })
  | (Range & { type: 'if'; condition: ExpressionNode; yes: TemplatePart[]; no: TemplatePart[] })
  | (Range & LoopHeader & { type: 'loop'; body: TemplatePart[] });

/** Decoded text, of one line at most. Outside quotes it is exactly the characters in its range. */
export interface TextPart extends Range {
  type: 'text';
  text: string;
}

export type SyntaxNode = BodyNode | EntryNode | ExpressionNode | TemplatePart;

export function childrenOf(node: SyntaxNode): readonly SyntaxNode[] {
  switch (node.type) {
    case 'block':
      return node.body;
    case 'attribute':
      return [node.value];
    case 'entry':
      return [node.key, node.value];
    case 'template':
      return node.parts;
    case 'list':
      return node.items;
    case 'object':
      return node.entries;
    case 'call':
      return node.args;
    case 'for':
      return [node.collection, node.key, node.value, node.condition].filter((child) => child !== undefined);
    case 'member':
      return [node.object];
    case 'index':
      return [node.object, node.key];
    case 'splat':
      return [node.object, node.each];
    case 'group':
      return [node.inner];
    case 'unary':
      return [node.operand];
    case 'binary':
      return [node.left, node.right];
    case 'conditional':
      return [node.condition, node.yes, node.no];
    case 'interpolation':
      return [node.expression];
    case 'if':
      return [node.condition, ...node.yes, ...node.no];
    case 'loop':
      return [node.collection, ...node.body];
    default:
      return [];
  }
}

/** A node and all that is inside it, in the order of the text. `enter` can keep the walk out of a node. */
export function descendants(
  root: SyntaxNode,
  enter: (node: SyntaxNode) => boolean = () => true,
): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  const visit = (node: SyntaxNode): void => {
    found.push(node);
    if (enter(node)) childrenOf(node).forEach(visit);
  };
  visit(root);
  return found;
}

/** The text of a string that has nothing inserted into it. */
export function plainText(node: ExpressionNode): string | undefined {
  if (node.type !== 'template' || !node.parts.every((part) => part.type === 'text')) return undefined;
  return node.parts.map((part) => part.text).join('');
}

/** The expression of a string that is one `${…}` and nothing else. Its value is the string's, of any type. */
export function wrappedIn(node: ExpressionNode): ExpressionNode | undefined {
  const [only, second] = node.type === 'template' ? node.parts : [];
  return only?.type === 'interpolation' && !second ? only.expression : undefined;
}
