import { defineConfig, type EnvironmentOptions } from 'vite';
import { licenceNotices } from './vite.licences.ts';

const commonJs = { format: 'cjs', entryFileNames: '[name].cjs', dynamicImportInCjs: false } as const;

/** In the order of building: the first empties `dist/node`. */
const environments: Record<string, EnvironmentOptions> = {
  library: {
    consumer: 'server',
    build: {
      outDir: 'dist/node',
      rolldownOptions: { input: { index: 'src/index.ts', kindling: 'src/cli/start-as-module.ts' } },
    },
  },
  starter: {
    consumer: 'server',
    build: {
      outDir: 'dist/node',
      emptyOutDir: false,
      rolldownOptions: {
        input: { kindling: 'src/cli/start.ts' },
        output: { ...commonJs, chunkFileNames: 'assets/[name].cjs' },
      },
    },
  },
  // With their dependencies inside: finding and compiling those file by file took most of a short run.
  commands: {
    consumer: 'server',
    // These find files of their own beside them, or native addons.
    resolve: { noExternal: true, external: ['open', 'ws'] },
    build: {
      outDir: 'dist/node/commands',
      rolldownOptions: {
        input: { main: 'src/cli/main.ts' },
        output: { ...commonJs, chunkFileNames: '[name].cjs', comments: false },
      },
    },
  },
};

export default defineConfig({
  publicDir: false,
  plugins: [{ ...licenceNotices().emit, applyToEnvironment: ({ name }) => name === 'commands' }],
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
