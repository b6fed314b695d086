import { WHOLE_DIFF } from '../../sources/git/diff.ts';
import { scratchGit } from '../../sources/git/working-tree.ts';
import type { Side, WitnessedChange } from './change.ts';

export interface Mix {
  code: Side;
  tests: Side;
}

const RAW_ENTRY = /:\d+ (\d+) \w+ (\w+) \w\0([^\0]*)\0/g;

/** The id of a tree with one side's code and the other's tests, or simply one side's. */
export async function mixedTree(change: WitnessedChange, { code, tests }: Mix): Promise<string> {
  const { repository, scratch, trees, isTest } = change;
  if (code === tests) return trees[code];
  const git = scratchGit(repository, scratch);
  const diff = await git([
    'diff-tree',
    '-r',
    '-z',
    '--no-renames',
    '--no-abbrev',
    ...WHOLE_DIFF,
    trees[code],
    trees[tests],
  ]);
  // A file that the other side lacks has the mode 0, which removes it.
  const entries = [...diff.matchAll(RAW_ENTRY)].flatMap(([, mode, id, path = '']) =>
    isTest(path) ? `${mode} ${id}\t${path}\0` : [],
  );
  await git(['read-tree', '--no-sparse-checkout', trees[code]]);
  await git(['update-index', '-z', '--index-info'], entries.join(''));
  return (await git(['write-tree'])).trim();
}
