import { copyFileSync, mkdirSync, mkdtempSync, rmSync, statSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Repository } from './repository.ts';

/** A scratch index and object folder, so that looking at the working tree writes nothing to the repository. */
export interface Scratch {
  env: NodeJS.ProcessEnv;
  remove(): void;
}

export function openScratch(repository: Repository): Scratch {
  const folder = mkdtempSync(join(tmpdir(), 'warrant-'));
  const [index, objects] = [join(folder, 'index'), join(folder, 'objects')];
  mkdirSync(objects);
  const stats = statSync(repository.indexFile, { throwIfNoEntry: false });
  if (stats) {
    copyFileSync(repository.indexFile, index);
    // Git re-reads files that are as new as the index, so the copy must not look newer.
    utimesSync(index, stats.atime, Math.floor(stats.mtimeMs / 1000));
  }
  const alternates = `"${repository.objectsFolder.replace(/["\\]/g, '\\$&')}"`;
  return {
    env: { GIT_INDEX_FILE: index, GIT_OBJECT_DIRECTORY: objects, GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates },
    remove: (): void => rmSync(folder, { recursive: true, force: true }),
  };
}

/** The id of the tree that `git add -A` would commit, so blob ids equal those of a later commit. */
export async function workingTreeId(repository: Repository, { env }: Scratch): Promise<string> {
  await repository.git(['add', '--all'], { env });
  return (await repository.git(['write-tree'], { env })).trim();
}
