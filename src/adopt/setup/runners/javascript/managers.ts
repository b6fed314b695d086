import { asText } from '../../../../core/text/words.ts';
import { type Fields, fieldsOf } from '../../workflows.ts';
import { type Checkout, firstPresent } from '../runner.ts';
import { action, type ToolchainStep } from '../toolchain.ts';

export interface PackageManager {
  install: string;
  /** Runs the script `test`. */
  test: string;
  /** The same, ready for more arguments. */
  testWith: string;
  /** Yarn's Plug'n'Play has no node_modules, and loads only what package.json declares. */
  hasNodeModules: boolean;
  ignores: string[];
  toolchain: ToolchainStep[];
}

const LOCK_FILES = { pnpm: ['pnpm-lock.yaml'], yarn: ['yarn.lock'], bun: ['bun.lock', 'bun.lockb'] };
const COREPACK = { run: 'corepack enable' };

function node(checkout: Checkout, manifest: Fields): ToolchainStep {
  const inManifest = fieldsOf(manifest.volta).node || fieldsOf(manifest.engines).node ? 'package.json' : undefined;
  const file = firstPresent(checkout, '.nvmrc', '.node-version') ?? inManifest;
  const version: Record<string, string> = file ? { 'node-version-file': file } : { 'node-version': 'lts/*' };
  // The action fails if it is to cache and finds no lock file.
  return action('actions/setup-node', { ...version, 'package-manager-cache': false });
}

export function packageManager(checkout: Checkout, manifest: Fields): PackageManager {
  const declared = asText(manifest.packageManager ?? '');
  const locked = Object.entries(LOCK_FILES).find(([, files]) => firstPresent(checkout, ...files))?.[0];
  const name = /^(npm|pnpm|yarn|bun)@/.exec(declared)?.[1] ?? locked;
  const manager = (test: string, install: string, ...tools: ToolchainStep[]): PackageManager => ({
    install,
    test,
    testWith: test,
    hasNodeModules: true,
    ignores: ['node_modules/'],
    toolchain: [node(checkout, manifest), ...tools],
  });
  const keepingLock = (without: string): string => `${name} install ${name === locked ? '--frozen-lockfile' : without}`;
  if (name === 'bun') return manager('bun run test', keepingLock('--no-save'), action('oven-sh/setup-bun'));
  if (name === 'yarn' && (/^yarn@(?!1\.)/.test(declared) || checkout.peek('yarn.lock').includes('__metadata:'))) {
    const hasNodeModules = /nodeLinker: *["']?(node-modules|pnpm)/.test(checkout.peek('.yarnrc.yml'));
    const written = [
      'node_modules/',
      ...(hasNodeModules ? [] : ['/.pnp.cjs', '/.pnp.loader.mjs', '/.yarn/unplugged/']),
    ];
    return {
      ...manager('yarn test', `yarn install ${locked ? '--immutable' : '--no-immutable'}`, COREPACK),
      hasNodeModules,
      ignores: [...written, '/.yarn/install-state.gz', ...(locked ? [] : ['/yarn.lock'])],
    };
  }
  if (name === 'pnpm' || name === 'yarn') return manager(`${name} test`, keepingLock('--no-lockfile'), COREPACK);
  // It follows a lock file and writes none. `npm ci` would delete the user's node_modules at every `verify`.
  return { ...manager('npm test', 'npm install --no-save --no-audit --no-fund'), testWith: 'npm test --' };
}
