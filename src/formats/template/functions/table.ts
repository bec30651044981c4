import { collectionFunctions } from './collections.ts';
import { anyValue, type FunctionTable, fixed, keepingUnknowns } from './define.ts';
import { encodingFunctions } from './encoding.ts';
import { formatFunctions } from './format.ts';
import { networkFunctions } from './network.ts';
import { numberFunctions } from './numbers.ts';
import { patternFunctions } from './patterns.ts';
import { textFunctions } from './text.ts';

/** All but `try` and `can`, which the evaluator has, since they see their arguments' errors. */
export const functions: FunctionTable = {
  ...textFunctions,
  ...formatFunctions,
  ...patternFunctions,
  ...numberFunctions,
  ...collectionFunctions,
  ...encodingFunctions,
  ...networkFunctions,
  // Sensitivity only hides a value from Terraform's own output.
  ...keepingUnknowns({ nonsensitive: fixed([anyValue], anyValue), sensitive: fixed([anyValue], anyValue) }),
};
