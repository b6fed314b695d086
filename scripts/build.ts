// Bundles dist/. Packages in `dependencies` stay outside; the Action needs none of them.
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';
import { QUICK_COMMANDS } from '../src/shells/cli/quick-commands.ts';
import { BUNDLE, LEAN_PACKAGES, ONE_FILE } from './bundle-options.ts';
import { writeDeclarations } from './declarations.ts';
import { licenceNotices } from './licences.ts';

function quickCommand(name: string): BuildOptions {
  const contents = `
    import { runProgram } from './shells/cli/program.ts';
    import * as command from './shells/cli/${name}.ts';
    import { runToEnd } from './system/run-to-end.ts';
    runToEnd(() => runProgram({ ${name}: async () => command }));`;
  return { ...ONE_FILE, stdin: { contents, resolveDir: 'src' }, outfile: `dist/${name}.js` };
}

const bundles: BuildOptions[] = [
  { ...ONE_FILE, entryPoints: ['src/shells/action/main.ts'], outfile: 'dist/action.js' },
  { ...BUNDLE, format: 'cjs', entryPoints: ['src/shells/cli/launch.ts'], outfile: 'dist/cli.js' },
  ...QUICK_COMMANDS.map(quickCommand),
  {
    ...BUNDLE,
    format: 'esm',
    entryPoints: { cli: 'src/shells/cli/main.ts', index: 'src/index.ts' },
    outdir: 'dist/lib',
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
    external: Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies),
    // Bundled CommonJS packages still call require() for Node's own modules.
    banner: {
      js: "import{createRequire as __makeRequire}from'node:module';const require=__makeRequire(import.meta.url);",
    },
  },
];

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all(bundles.map((each) => build({ ...each, plugins: [LEAN_PACKAGES], metafile: true })));
writeDeclarations('dist/lib/types');
chmodSync('dist/cli.js', 0o755);
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
writeFileSync('dist/lib/package.json', '{ "type": "module" }\n');
writeFileSync('dist/LICENSES.txt', licenceNotices(results.flatMap((result) => Object.keys(result.metafile.inputs))));
