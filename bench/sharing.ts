import { applyEdit } from '../src/project/editor.ts';
import { openAll } from '../src/project/open.ts';
import { parseProject } from '../src/project/project-file.ts';
import { renderResource } from '../src/project/render.ts';
import { serializeProject } from '../src/project/stored.ts';
import { importTexts, sharedFiles } from '../src/project/testing/sharing.ts';

const counts = [100, 1000];
const runs = 5;

type Case = (typeof sharedFiles)[keyof typeof sharedFiles];

/** Processor time, which other work on the machine disturbs less than it does the clock. */
function timed<Result>(work: () => Result): [Result, number] {
  const start = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(start);
  return [result, (user + system) / 1000];
}

function measure({ texts, operation }: Case, count: number, run: number): Record<string, number> {
  // Each run has a text of its own, so that no parse is left over from the last.
  const own = Object.entries(texts(count)).map(([path, text]) => [path, `${text}# ${run}\n`]);
  const [stored, importing] = timed(() => serializeProject(importTexts(Object.fromEntries(own))));
  const [project, rendering] = timed(() => {
    const { project, problem } = parseProject(stored);
    if (!project) throw new Error(problem);
    for (const resource of openAll(project)) renderResource(resource);
    return project;
  });
  const [, editing] = timed(() => applyEdit(project, 1, { type: 'form', operations: [operation] }));
  return {
    'import ms': importing,
    'open and render all ms': rendering,
    'edit ms': editing,
    KB: stored.length / 1000,
  };
}

function medians(shared: Case, count: number): Record<string, number> {
  const results = Array.from({ length: runs }, (_, run) => measure(shared, count, run));
  const median = (key: string): number =>
    results.map((result) => result[key] ?? 0).sort((a, b) => a - b)[runs >> 1] ?? 0;
  return Object.fromEntries(
    Object.keys(results[0] ?? {}).map((key) => [key, Number(median(key).toFixed(1))]),
  );
}

for (const [name, shared] of Object.entries(sharedFiles)) {
  measure(shared, 300, -1);
  const [few = {}, many = {}] = counts.map((count) => medians(shared, count));
  const growth = Object.entries(many).map(([key, value]) => [
    key,
    Number((value / (few[key] ?? 0)).toFixed(1)),
  ]);
  console.log(`${name}, median of ${runs}:`);
  console.table({ [`${counts[0]}`]: few, [`${counts[1]}`]: many, growth: Object.fromEntries(growth) });
}
