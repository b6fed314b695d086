import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';

export const DANGER_VERSION = '14.0.7';

/** Gives the file that the command `danger` runs. It is installed apart from the product's packages. */
export function installDanger(): string {
  const prefix = resolve(process.env.WARRANT_TOOLS || '.tools', 'bench');
  const [home, quiet] = [join(prefix, 'node_modules/danger'), ['--no-fund', '--no-audit', '--loglevel=error']];
  const manifest = join(home, 'package.json');
  if (!existsSync(manifest) || JSON.parse(readFileSync(manifest, 'utf8')).version !== DANGER_VERSION)
    execFileSync('npm', ['install', '--prefix', prefix, '--ignore-scripts', ...quiet, `danger@${DANGER_VERSION}`]);
  return join(home, 'distribution/commands/danger.js');
}

/** With the Action's format and minifier, and the toolkit as it is published. */
export async function bundleLabelCheck(folder: string): Promise<string> {
  const outfile = join(folder, 'label-check.cjs');
  const entryPoints = [resolve(import.meta.dirname, 'label-check.ts')];
  await build({ bundle: true, minify: true, platform: 'node', format: 'cjs', entryPoints, outfile });
  return outfile;
}
