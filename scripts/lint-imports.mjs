// The rules on imports in docs/architecture.md: they point down the layers, kinds keep out of each
// other's folders, and no cycle of imports crosses folders.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { parseSync } from 'vite';

const reactLayers = ['components', 'forms'];
const nodeLayers = ['cli', 'bridge', 'disk'];
/** From the top down. */
const layers = [
  ...reactLayers,
  ...nodeLayers,
  ...['runners', 'tasks', 'project', 'importers', 'renderers', 'checks', 'machine', 'schemas', 'formats'],
];

/** Code here serves every kind, unless it is in a kind's own folder. */
const sharedLayers = /^(formats|schemas|machine|checks|renderers|importers|forms)\//;
/** A conversion from one kind to another has to know both. */
const conversions = /^importers\/conversions\//;

const files = readdirSync('src', { recursive: true })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => /\.tsx?$/.test(path) && !/\.test\.|(^|\/)testing\//.test(path));
const requests = new Map(files.map((file) => [file, requestsOf(file)]));
const imports = new Map(files.map((file) => [file, importsOf(file)]));
const kinds = files.flatMap((file) => /^schemas\/([^/]+)\/definition\.ts$/.exec(file)?.[1] ?? []);

const problems = [...files.flatMap(layerFaults), ...files.flatMap(trespasses), ...cycles()];
for (const problem of problems) console.error(`src/${problem}`);
process.exitCode = problems.length > 0 ? 1 : 0;

function requestsOf(file) {
  const text = readFileSync(`src/${file}`, 'utf8');
  const { staticImports, staticExports, dynamicImports } = parseSync(file, text).module;
  return [...staticImports, ...staticExports.flatMap(({ entries }) => entries), ...dynamicImports].flatMap(
    ({ moduleRequest }) => (moduleRequest ? text.slice(moduleRequest.start + 1, moduleRequest.end - 1) : []),
  );
}

function importsOf(file) {
  return requests
    .get(file)
    .filter((request) => request.startsWith('.'))
    .map((request) => posix.join(posix.dirname(file), request));
}

function layerOf(file) {
  return file.split('/')[0];
}

function layerFaults(file) {
  if (file === 'index.ts') return [];
  const layer = layerOf(file);
  if (!layers.includes(layer)) return [`${file} is in none of the layers.`];
  return [...imports.get(file), ...requests.get(file)].flatMap((other) => {
    const reason = refusal(layer, other);
    return reason ? `${file} imports ${other}. ${reason}` : [];
  });
}

/** Why a layer may not import a file or a package. */
function refusal(layer, other) {
  if (/^react($|[-/])/.test(other) && !reactLayers.includes(layer))
    return 'React stays in components/ and forms/.';
  if (other.startsWith('node:') && !nodeLayers.includes(layer)) return 'This layer runs in the browser.';
  if (layers.slice(0, layers.indexOf(layer)).includes(layerOf(other)))
    return 'Imports point down the layers.';
  if (layer === 'machine' && layerOf(other) === 'schemas' && other !== 'schemas/machine.ts')
    return 'A machine is the same whichever kind of resource made it.';
}

/** The kind that a file, or one of its folders, is named after. A command such as `ignition` is none. */
function kindOf(file) {
  const names = file.replace(/\.tsx?$/, '').split('/');
  return names[0] === 'cli' ? undefined : names.find((name) => kinds.includes(name));
}

function trespasses(file) {
  const own = kindOf(file);
  if (conversions.test(file) || (!own && !sharedLayers.test(file))) return [];
  return imports
    .get(file)
    .filter((other) => kindOf(other) && kindOf(other) !== own)
    .map(
      (other) =>
        `${file} imports ${other}, which is ${kindOf(other)}'s own. Move what they share to a neutral folder.`,
    );
}

/** Recursion within one folder, as in a parser, is fine. */
function cycles() {
  const reported = new Set();
  return files.flatMap((file) => {
    const outside = imports.get(file).filter((other) => posix.dirname(other) !== posix.dirname(file));
    const way = !reported.has(file) && shortestWay(outside, file);
    if (!way) return [];
    for (const member of way) reported.add(member);
    return `${[file, ...way].join(' → ')} is a cycle that crosses folders.`;
  });
}

function shortestWay(starts, goal) {
  const ways = new Map(starts.map((start) => [start, [start]]));
  for (const [file, way] of ways) {
    if (file === goal) return way;
    for (const next of imports.get(file) ?? []) if (!ways.has(next)) ways.set(next, [...way, next]);
  }
}
