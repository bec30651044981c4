import type { Field } from '../../src/schemas/field.ts';

/** The same fields, as the peer takes them. */
export function jsonSchemaOf(field: Field): object {
  switch (field.control) {
    case 'group': {
      const children = Object.entries(field.children).map(([key, child]) => [key, jsonSchemaOf(child)]);
      return { type: 'object', properties: Object.fromEntries(children), additionalProperties: false };
    }
    case 'list':
    case 'map':
      return { type: 'array', items: jsonSchemaOf(field.item) };
    case 'select':
      return { type: 'string', enum: field.options };
    case 'number':
    case 'mode':
      return { type: 'integer' };
    default:
      return { type: field.control === 'toggle' ? 'boolean' : 'string' };
  }
}
