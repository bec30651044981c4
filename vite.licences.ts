import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin, Rolldown } from 'vite';

const introduction = `Kindling bundles the packages below. Each is followed by its licence and notices.

Kindling's gzip encoder is its own code, but reproduces the choices of Go's compress/flate
(the Go Authors, BSD 3-Clause licence), so that its bytes match Butane's.`;

/**
 * Writes `licences.txt`, for every package with code in a build. Vite's own option leaves out the packages that
 * only a worker uses, and files of notices such as Monaco's. `collect` goes in the workers' builds.
 */
export function licenceNotices(others: readonly string[] = []): { collect: Plugin; emit: Plugin } {
  const packages = new Set(others.map((name) => resolve('node_modules', name)));
  const collect = (bundle: Rolldown.OutputBundle): void => {
    for (const id of Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))) {
      const [folder] = /^[^\0]*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll('\\', '/')) ?? [];
      if (folder) packages.add(resolve(folder));
    }
  };
  return {
    collect: { name: 'collect-licences', generateBundle: (_, bundle) => collect(bundle) },
    emit: {
      name: 'emit-licences',
      generateBundle(_, bundle) {
        collect(bundle);
        const source = [introduction, ...[...packages].map(noticeOf).sort()].join(`\n\n${'='.repeat(80)}\n`);
        this.emitFile({ type: 'asset', fileName: 'licences.txt', source: `${source}\n` });
      },
    },
  };
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /licen[cs]e|notice|copying/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  if (!license && texts.length === 0) throw new Error(`${name} states no licence, so it can't be bundled.`);
  return [`${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
}
