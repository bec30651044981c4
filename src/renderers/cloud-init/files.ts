import { fileNameOf, folderOf } from '../../formats/file-path.ts';
import type { CloudInitValues } from '../../schemas/cloud-init/definition.ts';
import type { Resource } from '../../schemas/resource.ts';
import { configFileOf } from '../templating/config-file.ts';
import { stemOf } from '../templating/file-names.ts';

export type CloudInit = Resource<CloudInitValues>;

/** A heredoc has no file, so its previews and its template's values go by this name. */
export function configNameOf(values: CloudInitValues): string {
  return values.inline ? `${values.inline.block}.yaml` : configFileOf(values);
}

/** What the files that belong with a config start with. Most configs have a folder to themselves, and need nothing. */
export function prefixOf(configFile: string): string {
  const stem = stemOf(fileNameOf(configFile)).replace(/\.(cfg|txt)$/, '');
  return /^(cloud.?(config|init)|user.?data)$/i.test(stem) ? '' : `${stem}-`;
}

/** The names that a config's network config may have, with ours first. */
export function networkFilesFor(configFile: string): string[] {
  const start = folderOf(configFile) + prefixOf(configFile);
  return ['network-config', 'network_config'].flatMap((stem) =>
    ['.yaml', '', '.yml', '.cfg'].flatMap((ending) =>
      ['', '.tftpl', '.tmpl', '.tpl'].map((suffix) => start + stem + ending + suffix),
    ),
  );
}

export function networkFileOf(values: CloudInitValues): string {
  return values.network?.file || `${networkFilesFor(configFileOf(values))[0]}`;
}
