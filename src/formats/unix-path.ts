/** The shortest form of a slash-separated path, as Go's `path.Clean` gives it. */
export function cleanPath(path: string): string {
  if (/^(\/[^/.][^/]*)+$/.test(path)) return path;
  const isAbsolute = path.startsWith('/');
  const steps: string[] = [];
  for (const step of path.split('/')) {
    if (step === '' || step === '.') continue;
    if (step !== '..') steps.push(step);
    else if (steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (!isAbsolute) steps.push(step);
  }
  return isAbsolute ? `/${steps.join('/')}` : steps.join('/') || '.';
}

/** The folders above an absolute path, outermost first, without the root. */
export function parentsOf(path: string): string[] {
  const parents: string[] = [];
  for (let end = path.indexOf('/', 1); end > 0; end = path.indexOf('/', end + 1))
    parents.push(path.slice(0, end));
  return parents;
}

/** Whether a clean, absolute path is a directory itself, or lies somewhere under it. */
export function isInside(path: string, directory: string): boolean {
  return path === directory || path.startsWith(directory === '/' ? '/' : `${directory}/`);
}
