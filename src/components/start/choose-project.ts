import { pickFiles } from '../browser-files.ts';

export async function chooseProjectFile(): Promise<void> {
  const [file] = await pickFiles({ accept: '.json' });
  if (file) await (await import('../project-actions.ts')).openProjectFile(file);
}
