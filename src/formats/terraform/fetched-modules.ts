import { parse } from 'jsonc-parser';
import { z } from 'zod';
import { isSafePath } from '../file-path.ts';
import { allows } from './version-constraint.ts';

/** An entry of `.terraform/modules/modules.json`. */
export interface FetchedModule {
  /** The labels of the calls that lead to it, joined by dots. */
  key: string;
  source: string;
  version?: string;
  /** From the root module's folder, and ending in a slash. */
  folder: string;
}

const manifest = z.object({
  Modules: z.array(
    z.object({ Key: z.string(), Source: z.string(), Version: z.string().optional(), Dir: z.string() }),
  ),
});

/** None where the text is no such list. It also lists local modules, which are left out. */
export function readManifest(text = ''): FetchedModule[] {
  const entries = manifest.safeParse(parse(text)).data?.Modules ?? [];
  return entries.flatMap(({ Key: key, Source: source, Version: version, Dir }) => {
    const path = Dir.replaceAll('\\', '/');
    const isInside = path.startsWith('.terraform/modules/') && isSafePath(path);
    return isInside ? [{ key, source, version, folder: `${path}/` }] : [];
  });
}

/** False once the call's source or pin has changed, as Terraform would then fetch another. */
export function isFetchedFor({ source, version }: FetchedModule, called: string, pin = ''): boolean {
  return plainAddress(source) === plainAddress(called) && (version === undefined || allows(pin, version));
}

/** The list has a source in full, where a call may leave out the default registry or shorten a Git URL. */
function plainAddress(source: string): string {
  return source
    .replace(/^registry\.(terraform\.io|opentofu\.org)\//, '')
    .replace(/^(git::)?(https:\/\/|ssh:\/\/)?/, '')
    .replace(/^(git@[^:/]+):/, '$1/')
    .replace(/\.git(?=$|\/\/|\?)/, '');
}
