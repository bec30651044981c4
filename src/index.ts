export type { Diagnostic, Effect, Severity } from './formats/diagnostic.ts';
export { checkCloudConfig } from './renderers/cloud-config/validate/validate.ts';
export { type IgnitionInput, type IgnitionResult, toIgnition } from './renderers/ignition/to-ignition.ts';
