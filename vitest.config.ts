import { defineConfig } from 'vitest/config';

// The limits only end a hung test; speed is the benchmark's business.
const limits = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'main', include: ['test/**/*.test.ts'], exclude: ['test/integration/**'], ...limits } },
      { test: { name: 'integration', include: ['test/integration/**/*.test.ts'], ...limits } },
    ],
  },
});
