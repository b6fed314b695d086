import type { BuildOptions } from 'esbuild';

export const ACTION_BUNDLE = {
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20.18',
  format: 'cjs',
  mainFields: ['module', 'main'],
  legalComments: 'none',
} satisfies BuildOptions;
