/** A source's path without endings such as `.yaml.tmpl`. */
export function stemOf(file: string): string {
  return file.replace(/(?<=[^/])(\.(ya?ml|bu|fcc|clc?|tmpl|tftpl|tpl|template|in))+$/i, '');
}

/** Whether a path is what a template renders to, for any node. */
export function isPreviewOf(file: string, path: string): boolean {
  return path.startsWith(`rendered/${stemOf(file)}.`);
}

export function previewFileName(file: string, node: string | undefined): string {
  return `rendered/${stemOf(file)}.${node ?? 'preview'}.yaml`;
}
