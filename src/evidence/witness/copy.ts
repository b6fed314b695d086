// A copy of the project in the temporary folder. It is a clone, so nothing of it is entered in the user's repository,
// and a step that edits git's settings or hooks edits its own.
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { openRepository, type Repository } from '../../sources/git/repository.ts';

export interface Copy {
  root: string;
  /** Makes the tracked files those of a tree. What the steps installed or built stays. */
  checkOut(tree: string): Promise<void>;
  /** The files that steps have added or edited, apart from packages and Python's cache. */
  leavings(): Promise<string[]>;
}

/** A git hook is given these, and they would lead every git command in the copy to the user's repository. */
export const GIT_PLACES: NodeJS.ProcessEnv = Object.fromEntries(
  ['DIR', 'WORK_TREE', 'INDEX_FILE', 'COMMON_DIR', 'PREFIX'].map((name) => [`GIT_${name}`, undefined]),
);
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.sparseCheckout=false',
  'core.splitIndex=false',
  'index.sparse=false',
  'submodule.recurse=false',
];
const CLOCK_LAG_MS = 20;
const GITLINK = /(?:^|\0)160000 (\w+) 0\t([^\0]*)/g;

/** A submodule that the user has not checked out stays empty, as it is for the user. */
async function copySubmodules(source: Repository, copy: Repository): Promise<void> {
  for (const [, commit = '', path = ''] of (await copy.git(['ls-files', '-sz'])).matchAll(GITLINK)) {
    const [from, to] = [join(source.root, path), join(copy.root, path)];
    if (!existsSync(join(from, '.git'))) continue;
    await (await openCopy(await openRepository(from, GIT_PLACES), to, commit)).checkOut(commit);
  }
}

/** `env` names the folder of objects that are in no commit. */
export async function openCopy(
  source: Repository,
  root: string,
  commit: string,
  env: NodeJS.ProcessEnv = {},
): Promise<Copy> {
  const gitFolder = join(root, '.git');
  if (!existsSync(gitFolder)) {
    const clone = ['clone', '--quiet', '--shared', '--no-checkout', '--', source.root, root];
    await source.git(clone, { env: GIT_PLACES, settings: SETTINGS });
    const folders = [source.objectsFolder, env.GIT_OBJECT_DIRECTORY ?? source.objectsFolder];
    appendFileSync(join(gitFolder, 'objects', 'info', 'alternates'), `${folders.join('\n')}\n`);
  }
  const copy = await openRepository(root, GIT_PLACES);
  await copy.git(['update-ref', '--no-deref', 'HEAD', commit], { settings: SETTINGS });
  let writtenAt = 0;
  return {
    root,
    async checkOut(tree: string): Promise<void> {
      // Python takes a file of the same size, written in the same second, for the one that it has compiled.
      await delay(Math.max(0, Math.ceil(writtenAt / 1000) * 1000 + CLOCK_LAG_MS - Date.now()));
      // The user's repository writes the files, since it has the filters, the large files and any promised objects.
      const into = { ...env, GIT_INDEX_FILE: join(gitFolder, 'index') };
      await source.git([`--work-tree=${root}`, 'read-tree', '--reset', '-u', tree], { env: into, settings: SETTINGS });
      await copySubmodules(source, copy);
      writtenAt = Date.now();
    },
    async leavings(): Promise<string[]> {
      const listing = ['ls-files', '-z', '--others', '--modified', '--exclude=node_modules', '--exclude=__pycache__'];
      return (await copy.git(listing, { settings: SETTINGS })).split('\0');
    },
  };
}
