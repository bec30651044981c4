import type { Resource } from '../../schemas/resource.ts';

type Provenance = Pick<Resource, 'parsed' | 'isImported'>;

/** It was imported with no Terraform code to show where it runs, or what it is merged into. */
export function cameAlone({ parsed, isImported }: Provenance): boolean {
  return isImported === true && !Object.keys(parsed?.files ?? {}).some((file) => file.endsWith('.tf'));
}

/** The user's own Terraform code makes resources, and none of them on AWS. */
export function runsOffAws({ parsed, isImported }: Provenance): boolean {
  const code = Object.entries(parsed?.files ?? {}).flatMap(([file, text]) =>
    file.endsWith('.tf') ? text : [],
  );
  const declares = (pattern: RegExp): boolean => code.some((text) => pattern.test(text));
  return isImported === true && declares(/^resource\s/m) && !declares(/^resource\s+"?aws_/m);
}

/** The user's own Terraform code deals in SSH keys, for the cloud to hand over or for a variable to bring. */
export function handsOverKeys({ parsed, isImported }: Provenance): boolean {
  const isUsers = (file: string): boolean =>
    isImported || (parsed?.kept ?? []).some((part) => part.file === file);
  return Object.entries(parsed?.files ?? {}).some(
    ([file, text]) => file.endsWith('.tf') && isUsers(file) && /ssh[_-]\w*key|key_(name|pair)/i.test(text),
  );
}
