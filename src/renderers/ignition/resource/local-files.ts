import { fromBase64 } from '../../../formats/bytes.ts';
import { rememberLarge } from '../../../formats/remember.ts';
import { prefixOf } from '../../../schemas/ignition/local-files.ts';
import type { IgnitionValues } from '../../../schemas/ignition/resource.ts';
import type { RenderedFile, TextDocument } from '../../renderer.ts';
import type { TranspileInput } from '../transpiler.ts';

const decoded = rememberLarge(fromBase64);

/** The local files, in their folder beside the config. */
export function localDocuments(values: IgnitionValues): TextDocument[] {
  return (values.localFiles ?? []).flatMap(({ path, text = '', base64, executable = false }, index) => {
    if (!path) return [];
    const contents = base64 === undefined ? { text } : { text: '', bytes: decoded(base64) };
    const field = ['localFiles', index];
    return {
      format: 'text',
      path: prefixOf(values) + path,
      language: 'plaintext',
      field,
      executable,
      ...contents,
    };
  });
}

/**
 * What the transpiler finds in the files folder: any of the resource's files that is exported there.
 * Unset where Terraform gives the provider no folder.
 */
export function filesFolder(values: IgnitionValues, files: readonly RenderedFile[]): TranspileInput['files'] {
  if (!values.localFiles?.length && values.files_dir === undefined) return undefined;
  const prefix = prefixOf(values);
  return Object.fromEntries(
    files
      .filter(({ path }) => path.startsWith(prefix))
      .map(({ path, text, bytes, executable }) => [
        path.slice(prefix.length),
        { contents: bytes ?? text, executable },
      ]),
  );
}
