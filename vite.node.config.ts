import { defineConfig, type EnvironmentOptions, type Plugin } from 'vite';
import { licenceNotices } from './vite.licences.ts';

const commonJs = { format: 'cjs', dynamicImportInCjs: false } as const;

/** Node reads ASCII much sooner than UTF-8. Names and lines stay, for the sake of stack traces. */
const ascii = { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } };

/** With its dependencies inside: finding and compiling those file by file took most of a short run. */
function bundle(folder: string, main: string): EnvironmentOptions {
  const names = { entryFileNames: '[name].cjs', chunkFileNames: '[name].cjs' };
  return {
    consumer: 'server',
    // These find files of their own beside them, or native addons.
    resolve: { noExternal: true, external: ['open', 'ws'] },
    build: {
      outDir: `dist/node/${folder}`,
      rolldownOptions: { input: { main }, output: { ...commonJs, ...names, comments: false, minify: ascii } },
    },
  };
}

/** In the order of building: the first empties `dist/node`. */
const environments: Record<string, EnvironmentOptions> = {
  library: {
    consumer: 'server',
    build: {
      outDir: 'dist/node',
      rolldownOptions: {
        input: { index: 'src/index.ts' },
        output: [
          { format: 'es', entryFileNames: '[name].mjs' },
          { ...commonJs, entryFileNames: '[name].js' },
        ],
      },
    },
  },
  starter: {
    consumer: 'server',
    build: {
      outDir: 'dist/node',
      emptyOutDir: false,
      rolldownOptions: {
        input: { kindling: 'src/cli/start.ts' },
        output: { ...commonJs, entryFileNames: '[name].js', chunkFileNames: 'assets/[name].js' },
      },
    },
  },
  ignition: bundle('ignition', 'src/cli/main-ignition.ts'),
  commands: bundle('commands', 'src/cli/main.ts'),
};

/** Makes `kindling.js` CommonJS, which spares each command the start of Node's loader of modules. */
const commonJsFolder: Plugin = {
  name: 'common-js-folder',
  applyToEnvironment: ({ name }) => name === 'starter',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
  },
};

export default defineConfig({
  publicDir: false,
  plugins: [
    commonJsFolder,
    { ...licenceNotices().emit, applyToEnvironment: ({ name }) => name === 'commands' },
  ],
  // Its build for Node loads worker threads, for functions that Kindling never calls.
  resolve: { alias: { fflate: 'fflate/browser' } },
  build: { target: 'node20', reportCompressedSize: false },
  environments,
  builder: {
    async buildApp(builder) {
      for (const environment of Object.values(builder.environments))
        if (environment.name in environments) await builder.build(environment);
    },
  },
});
