import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// The limits only end a hung test; speed is the benchmark's business. A long fuzz run has none.
const limits = { testTimeout: process.env.FUZZ_RUNS ? 0 : 120_000, hookTimeout: 120_000 };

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
        },
      },
      { test: { name: 'integration', include: ['test/integration/**/*.test.ts'], ...limits } },
    ],
  },
});
