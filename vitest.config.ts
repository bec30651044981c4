import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // The code under test is pure, so files can share its modules rather than each loading them again.
    isolate: false,
    maxWorkers: '100%',
    testTimeout: 300_000,
    hookTimeout: 600_000,
    projects: [
      { extends: true, test: { name: 'unit', include: ['src/**/*.test.ts'], testTimeout: 120_000 } },
      { extends: true, test: { name: 'conformance', include: ['conformance/**/*.test.ts'] } },
      { extends: true, test: { name: 'real', include: ['real/**/*.test.ts'] } },
    ],
  },
});
