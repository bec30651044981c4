import { folderOf } from '../file-path.ts';
import { type BodyNode, descendants } from '../hcl/ast.ts';
import { Evaluation, maxInstances } from './evaluation.ts';
import { readsFiles } from './readers.ts';
import { calledFolder, Repo, type RepoFile } from './repo.ts';

/**
 * The files that Terraform code names, among `files`: what `file`, `templatefile`, `fileset` and the like read,
 * the `.tfvars` files that are loaded unasked, and the `.tf` files of the modules, of those that they call and of
 * their callers. Only `.tf` and `.tfvars` files need their text. `folders` limits it to some modules.
 */
export function namedFiles(files: Iterable<RepoFile>, folders?: readonly string[]): string[] {
  const repo = new Repo(files);
  const evaluation = new Evaluation(repo);
  const named = new Set<string>();
  // A set's loop also visits what is added on the way.
  const modules = new Set(folders ?? repo.moduleFolders());
  for (const folder of modules) {
    const { module } = repo.declarations(folder);
    const code = repo.filesIn(folder).filter(({ path }) => path.endsWith('.tf'));
    for (const { path } of [...code, ...repo.variableFiles(folder)]) named.add(path);

    for (const call of repo.callsOf(folder)) modules.add(folderOf(call.file.path));

    for (const block of module.blocks) {
      const called = block.name === 'module' ? calledFolder(block) : undefined;
      if (called !== undefined) modules.add(called);
      const readers = attributesIn(block).filter((node) => descendants(node).some(readsFiles));
      if (readers.length === 0) continue;
      const { files: read } = evaluation.ask(() => {
        const scopes = evaluation.instancesOf(folder).flatMap((instance) => instance.instancesOf(block));
        for (const scope of scopes.slice(0, maxInstances)) {
          for (const { value } of readers) scope.evaluate({ node: value, file: block.file });
        }
      });
      for (const path of read) named.add(path);
    }
  }
  return [...named].sort();
}

function attributesIn(node: BodyNode): (BodyNode & { type: 'attribute' })[] {
  return node.type === 'attribute' ? [node] : node.body.flatMap(attributesIn);
}
