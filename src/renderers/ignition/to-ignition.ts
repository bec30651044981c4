import { z } from 'zod';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { pathKey } from '../../formats/path.ts';
import { transpile } from './transpile.ts';
import type { TranspileInput } from './transpiler.ts';

export interface IgnitionInput {
  /** Butane or Container Linux Config YAML. Diagnostics call it `content`. */
  content: string;
  /** Diagnostics call these `snippets[0]`, `snippets[1]` and so on. */
  snippets?: string[];
  target: 'butane' | 'ct-0.14' | 'ct-0.13' | 'ct-0.12' | 'ct-0.11' | 'ct-0.3' | 'ct-0.2';
  /** Fills in the dynamic data of a Container Linux Config. */
  platform?: string;
  pretty?: boolean;
  /** Warnings refuse the config. */
  strict?: boolean;
  /** For the `openshift` variant: Ignition JSON, with no MachineConfig around it. */
  raw?: boolean;
  /** Butane's files folder, by relative path with forward slashes. */
  files?: Record<string, string | Uint8Array>;
}

export interface IgnitionResult {
  /** Ignition JSON, a MachineConfig for the `openshift` variant, or `null` where there is an error. */
  output: string | null;
  diagnostics: Diagnostic[];
}

/** Callers in plain JavaScript can pass anything. */
const inputSchema = z.object({
  content: z.string(),
  snippets: z.array(z.string()).nullish(),
  target: z.string(),
  files: z.record(z.string(), z.union([z.string(), z.instanceof(Uint8Array)])).nullish(),
});

/** Gives the Ignition that the target's real tool would. Bad input is reported, never thrown. */
export function toIgnition(input: IgnitionInput): IgnitionResult {
  const [issue] = inputSchema.safeParse(input).error?.issues ?? [];
  if (issue) {
    return failure('invalid-input', `${pathKey(['input', ...issue.path.map(String)])}: ${issue.message}.`);
  }
  try {
    const { output, diagnostics } = transpile(named(input), input.target);
    return { output, diagnostics };
  } catch (cause) {
    // Such as the engine's own limits on the size of a string or a regular expression's match.
    return failure('transpile-failed', `Kindling couldn't transpile this: ${cause}`);
  }
}

function failure(code: string, message: string): IgnitionResult {
  return { output: null, diagnostics: [{ severity: 'error', code, message }] };
}

function named({ content, snippets, files, platform, pretty, strict, raw }: IgnitionInput): TranspileInput {
  const localFiles = Object.entries(files ?? {}).map(([path, contents]) => [path, { contents }]);
  return {
    main: { name: 'content', text: content },
    snippets: snippets?.map((text, index) => ({ name: `snippets[${index}]`, text })),
    files: files ? Object.fromEntries(localFiles) : undefined,
    platform,
    pretty,
    strict,
    raw,
  };
}
