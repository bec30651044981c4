import type { BodyNode, ExpressionNode, HclDocument } from '../../formats/hcl/ast.ts';
import { expressionOf, itemsOf, scalarOf, sourceOf, unwrap } from '../../formats/hcl/values.ts';
import { type Path, setIn } from '../../formats/path.ts';
import type { Range } from '../../formats/spans.ts';
import { agentsFieldAt, type DcosAgentsValues } from '../../schemas/dcos-agents/resource.ts';
import type { Field } from '../../schemas/field.ts';

/** One install in a Terraform file. */
export interface Reading {
  label: string;
  target: string;
  values: DcosAgentsValues;
  /** The parts of the file that the form has no field for. */
  unread: (Range & { what: string })[];
}

/** Gathers values from HCL, converting as Terraform does: `"80"` is a number where one is wanted. */
export class ValuesReader {
  values: DcosAgentsValues = {};
  readonly unread: Reading['unread'] = [];

  constructor(private readonly document: HclDocument) {}

  /** `part` is what to list as kept, should the field be unable to hold the value. */
  read(path: Path, node: ExpressionNode, part: Range & { name: string }): void {
    const value = this.convert(agentsFieldAt(path), node);
    if (value === undefined) this.leave(part);
    else this.values = setIn(this.values, path, value);
  }

  leave(part: Range & { name: string; labels?: string[] }): void {
    const labels = (part.labels ?? []).map((label) => ` "${label}"`).join('');
    this.unread.push({ from: part.from, to: part.to, what: part.name + labels });
  }

  leaveAllBut(body: readonly BodyNode[], known: (item: BodyNode) => boolean): void {
    for (const item of body) if (!known(item)) this.leave(item);
  }

  private convert(field: Field, node: ExpressionNode): unknown {
    const items = field.control === 'list' && itemsOf(node);
    if (items) return items.map((item) => this.convert(field.item, item));
    const value = scalarOf(node, this.document);
    const isText = field.control === 'text' || field.control === 'select';
    if (typeof value === 'object') {
      if (!field.expression) return undefined;
      return isText ? value : expressionOf(node, this.document);
    }
    if (isText) return typeof value === 'string' ? value : sourceOf(unwrap(node), this.document);
    if (field.control === 'number') return /^-?\d{1,15}$/.test(String(value)) ? Number(value) : undefined;
    if (field.control === 'toggle' && /^(true|false|1|0)$/.test(String(value))) {
      return /true|1/.test(String(value));
    }
    return undefined;
  }
}
