// Bundles dist/. Packages in `dependencies` stay outside; the Action needs none of them.
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import { writeDeclarations } from './declarations.ts';
import { licenceNotices } from './licences.ts';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

const shared = {
  bundle: true,
  minify: true,
  metafile: true,
  platform: 'node',
  target: 'node20.18',
  format: 'esm',
  mainFields: ['module', 'main'],
  legalComments: 'none',
  outdir: 'dist',
  // Bundled CommonJS packages still call require() for Node's own modules.
  banner: { js: "import{createRequire as __require}from'node:module';const require=__require(import.meta.url);" },
} satisfies BuildOptions;

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...shared,
    entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts' },
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
    external: Object.keys(dependencies),
  }),
  build({ ...shared, entryPoints: { action: 'src/action/main.ts' } }),
]);
writeDeclarations('dist/types');
chmodSync('dist/cli.js', 0o755);
writeFileSync('dist/LICENSES.txt', licenceNotices(results.flatMap((result) => Object.keys(result.metafile.inputs))));
