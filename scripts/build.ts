// Bundles dist/. Packages in `dependencies` stay outside; the Action needs none of them.
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import { withStableNames } from './chunk-names.ts';
import { writeDeclarations } from './declarations.ts';
import { licenceNotices } from './licences.ts';

// Code that tree shaking drops would be reported as covered.
const FOR_COVERAGE = { minify: false, treeShaking: false, sourcemap: 'external' } as const;

const BUNDLE = {
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20.18',
  // The `main` of jsonc-parser loads its parts in a way that a bundler cannot follow.
  mainFields: ['module', 'main'],
  legalComments: 'none',
  // Paths reach the output, which must be the same where node_modules is a link.
  preserveSymlinks: true,
  metafile: true,
  ...(process.argv.includes('--coverage') && FOR_COVERAGE),
} satisfies BuildOptions;

rmSync('dist', { recursive: true, force: true });
const [standalone, library] = await Promise.all([
  // The Action is one file, since `warrant init` copies it into repositories.
  build({
    ...BUNDLE,
    format: 'cjs',
    entryPoints: { action: 'src/shells/action/main.ts', cli: 'src/shells/cli/main.ts' },
    outdir: 'dist',
  }),
  // Split, so that a command loads only what it uses.
  build({
    ...BUNDLE,
    format: 'esm',
    entryPoints: { cli: 'src/shells/cli/program.ts', index: 'src/index.ts' },
    outdir: 'dist/lib',
    splitting: true,
    chunkNames: 'chunks/[hash]',
    write: false,
    external: Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies),
    // Bundled CommonJS packages still call require() for Node's own modules.
    banner: {
      js: "import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);",
    },
  }),
  writeDeclarations('dist/lib/types'),
]);

const files = {
  ...withStableNames(library.outputFiles, library.metafile),
  'dist/package.json': '{ "type": "commonjs" }\n',
  'dist/lib/package.json': '{ "type": "module" }\n',
  'dist/LICENSES.txt': licenceNotices([standalone, library].flatMap(({ metafile }) => Object.keys(metafile.inputs))),
};
for (const [path, text] of Object.entries(files)) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
chmodSync('dist/cli.js', 0o755);
