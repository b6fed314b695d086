import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const SOURCE = fileURLToPath(new URL('src/', import.meta.url));

// The limits only end a hung test; speed is the benchmark's business. A long fuzz run has none.
const limits = { testTimeout: process.env.FUZZ_RUNS ? 0 : 120_000, hookTimeout: 120_000 };

// Node records coverage only of files that it loads itself, so under `npm run coverage` tsx loads src/.
const forCoverage = process.env.NODE_V8_COVERAGE && {
  execArgv: ['--import', 'tsx', '--import', 'monocart-coverage-reports/register'],
  server: { deps: { external: [new RegExp(`^${SOURCE.replace(/\W/g, '\\$&')}`)] } },
  setupFiles: ['test/support/save-coverage.ts'],
};

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'main',
          include: ['test/**/*.test.ts'],
          exclude: ['test/integration/**'],
          // A worker loads the source and GitHub's API descriptions once, so a test must undo what it changes.
          isolate: false,
          // Workers often wait for a child process or a timer, so one more than the cores keeps them busy.
          maxWorkers: availableParallelism() + 1,
          // These tests use no TLS, and each Node process would spend 0.1 s on reading the certificates.
          env: { NODE_EXTRA_CA_CERTS: '' },
          ...limits,
          ...forCoverage,
        },
      },
      {
        test: {
          name: 'integration',
          include: ['test/integration/**/*.test.ts'],
          // Vitest cannot run projects with different numbers of workers at the same time.
          sequence: { groupOrder: 1 },
          ...limits,
        },
      },
    ],
  },
});
