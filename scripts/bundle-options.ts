import type { BuildOptions, Plugin, PluginBuild } from 'esbuild';

export const BUNDLE = {
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20.18',
  mainFields: ['module', 'main'],
  legalComments: 'none',
  // Paths reach the output, which must be the same where node_modules is a link.
  preserveSymlinks: true,
} satisfies BuildOptions;

/** Node starts one CommonJS file much sooner than ES modules, and a single `import()` would load their machinery. */
export const ONE_FILE = { ...BUNDLE, format: 'cjs', supported: { 'dynamic-import': false } } satisfies BuildOptions;

/** What the Actions toolkit loads and src/sources/github/token-transport.ts never calls: half a megabyte. */
const STAND_INS: Record<string, string> = {
  undici: 'export class ProxyAgent {} export function fetch() { throw new Error("undici is not bundled."); }',
  '@octokit/plugin-rest-endpoint-methods': 'export const restEndpointMethods = () => ({});',
  '@octokit/plugin-paginate-rest': 'export const paginateRest = () => ({});',
  // Octokit's reader for integers beyond 2^53 is many times slower than JSON.parse, and GitHub's ids are far below.
  'json-with-bigint': 'export const { parse: JSONParse, stringify: JSONStringify } = JSON;',
};

export const LEAN_PACKAGES: Plugin = {
  name: 'lean-packages',
  setup({ onResolve, onLoad, resolve }: PluginBuild): void {
    const filter = new RegExp(`^(${Object.keys(STAND_INS).join('|')})$`);
    onResolve({ filter }, ({ path }) => ({ path, namespace: 'stand-in' }));
    onLoad({ filter, namespace: 'stand-in' }, ({ path }) => ({ contents: STAND_INS[path] }));
    // The same code as ES modules, from which what is unused can be dropped.
    onResolve({ filter: /^yaml$/ }, () =>
      resolve('./node_modules/yaml/browser/index.js', { kind: 'import-statement', resolveDir: process.cwd() }),
    );
  },
};
