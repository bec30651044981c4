import { z } from 'zod';
import { folderOf } from '../../formats/file-path.ts';
import { code, group, list, text, toggle, type ValueOf } from '../builders.ts';
import { localFileScope } from '../file-scope.ts';
import { relativePath } from '../relative-path.ts';
import { filesDirTargets } from './targets.ts';

export const defaultFilesDir = 'files';

/** For all of a resource's local files together. */
export const maxLocalBytes = 16 * 2 ** 20;

const localFile = group(
  {
    path: text({
      label: 'Path',
      help: 'As the config names it, inside the files folder.',
      example: 'units/app.service',
      required: true,
      check: relativePath,
      namesFile: true,
    }),
    text: code({ label: 'Text', language: 'plaintext' }),
    base64: text({ label: 'Binary, in base64', check: z.base64('Enter base64, or drop the file again.') }),
    executable: toggle({
      label: 'Executable',
      help: 'In a tree, an executable file gets mode 0755 and any other 0644.',
      default: false,
    }),
  },
  {
    label: 'Local file',
    scope: localFileScope,
    choices: [{ label: 'Contents', keys: ['text', 'base64'] }],
  },
);

export const localFiles = list(localFile, {
  label: 'Local files',
  help: 'What `local`, `contents_local`, `trees` and key files refer to. They are saved and exported with the config.',
  targets: filesDirTargets,
  widget: 'local-files',
});

export const filesDir = text({
  label: 'Folder for local files',
  help: "Butane's `--files-dir`, or the provider's `files_dir`. Enter `.` for the config's own folder.",
  default: defaultFilesDir,
  check: z
    .string()
    .refine(
      (path) => path === '.' || relativePath.safeParse(path).success,
      "Enter a folder inside the resource's own, or a dot.",
    ),
  targets: filesDirTargets,
});

export type LocalFileValues = ValueOf<typeof localFile>;

/** What stands before a local file's path, from the config's own folder. */
export function prefixOf({ files_dir: folder = defaultFilesDir }: { files_dir?: string }): string {
  return folder === '.' ? '' : `${folder}/`;
}

/** Where a config's local files usually are, the nearest first: in `files/` or beside it, or so in a folder above. */
export function likelyFilesDirs(path: string): { root: string; filesDir: string }[] {
  const root = folderOf(path);
  const here = [`${defaultFilesDir}/`, ''].map((filesDir) => ({ root, filesDir }));
  return root === '' ? here : [...here, ...likelyFilesDirs(root.slice(0, -1))];
}
