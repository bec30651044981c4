import type { TemplateObject, TemplateValue } from '../../formats/template/types.ts';

/** What a resource's Terraform code gives its templates. It follows from the project's files, and is never stored. */
export interface Evaluated {
  /** One for each `count` or `for_each` of the block, in each call of its module. */
  instances: EvaluatedInstance[];
  /** The resource's folder. The problems in unknown values name their files from the top of the project. */
  root: string;
  /** There are more instances than these. */
  isCut?: boolean;
}

export interface EvaluatedInstance {
  /** What tells it from the others: its key, after those of the module calls that differ. */
  name: string;
  key?: string | number;
  /** By the template's file. */
  templates: Record<string, TemplateInputs>;
  /** The configs that code gives in place of a file, by that code: a text, or a list of texts. */
  texts?: TemplateObject;
}

export interface TemplateInputs {
  /** An object, or an unknown one. */
  variables: TemplateValue;
  /** For text inside the code, what its calls of `file` and the like give, by their source. */
  calls?: TemplateObject;
}
