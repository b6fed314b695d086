// Git ignores what the user has installed, so a copy lacks it. A profile that does not install gets it from here.
import {
  constants,
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { VerificationStep } from '../../generated/policy.ts';
import type { Repository } from '../../sources/git/repository.ts';
import { ignoredPaths } from '../../sources/git/working-tree.ts';

const INSTALLS_FOR_NODE = /\b(?:npm|pnpm|yarn|bun) (?:ci|i|install)\b/;
const INSTALLS_FOR_PYTHON = /\b(?:install|sync|-m venv|virtualenv)\b/;
/** They hold what was built from the user's code. */
const CACHES = /node_modules[\\/]\.(?:cache|vite|vite-temp|vitest|tmp)$/;

/** Where a path of the user's tree lies in a copy. Any other path stays. */
export function placeInCopy(path: string, from: string, to: string): string {
  const inside = relative(from, path);
  return !isAbsolute(path) || isAbsolute(inside) || inside.split(sep)[0] === '..' ? path : join(to, inside);
}

function packagesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.name.startsWith('@') && entry.isDirectory() ? packagesIn(join(folder, entry.name)) : join(folder, entry.name),
  );
}

/** A link to a package of the workspace must lead to the copy's own. */
function copyNodeModules(path: string, from: string, to: string): void {
  const folder = join(from, path);
  const filter = (source: string): boolean => !CACHES.test(source);
  cpSync(folder, join(to, path), { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE, filter });
  for (const link of lstatSync(folder).isDirectory() ? packagesIn(folder) : [folder]) {
    if (!lstatSync(link).isSymbolicLink()) continue;
    const place = placeInCopy(link, from, to);
    const target = existsSync(link) ? realpathSync(link) : resolve(dirname(link), readlinkSync(link));
    rmSync(place, { force: true });
    symlinkSync(placeInCopy(target, from, to), place, 'junction');
  }
}

/** A Python environment cannot be copied, so it is linked, and only for steps that name it and do not install. */
function wantsEnvironment(folder: string, commands: string): boolean {
  const isNamed = commands.includes(`${basename(folder)}/`);
  return isNamed && !INSTALLS_FOR_PYTHON.test(commands) && existsSync(join(folder, 'pyvenv.cfg'));
}

export async function lendInstalled(repository: Repository, to: string, steps: VerificationStep[]): Promise<void> {
  const { root: from } = repository;
  const commands = steps.map(({ run }) => run).join('\n');
  for (const path of (await ignoredPaths(repository)).map((each) => each.replace(/\/$/, ''))) {
    if (existsSync(join(to, path)) || !existsSync(dirname(join(to, path)))) continue;
    if (basename(path) === 'node_modules' && !INSTALLS_FOR_NODE.test(commands)) copyNodeModules(path, from, to);
    else if (wantsEnvironment(join(from, path), commands)) symlinkSync(join(from, path), join(to, path), 'junction');
  }
}
