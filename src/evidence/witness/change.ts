// The change as the witness sees it: two versions of the code, and two of the tests.
import { LIMITS } from '../../core/model/limits.ts';
import type { Snapshot } from '../../core/model/snapshot.ts';
import type { Objects } from '../../core/model/source.ts';
import type { Matcher } from '../../core/text/glob.ts';
import { pathMatcher } from '../../core/text/paths.ts';
import { openObjectStore } from '../../sources/git/objects.ts';
import { gitObjects } from '../../sources/git/read.ts';
import type { Repository } from '../../sources/git/repository.ts';
import type { Scratch } from '../../sources/git/working-tree.ts';
import type { LocalFacts } from '../../sources/snapshot/local.ts';

/** `base` is the merge base. */
export type Side = 'head' | 'base';

export interface WitnessedChange {
  repository: Repository;
  /** Holds the uncommitted files, and the trees that mix the two sides. */
  scratch: Scratch;
  snapshot: Snapshot;
  commits: Record<Side, string>;
  /** The head's tree includes what is uncommitted. */
  trees: Record<Side, string>;
  isTest: Matcher;
  /** Every path that `test_paths` names. */
  testPaths: Record<Side, string[]>;
  /** Empty for a file that is not there, or too large to be source. */
  textOf(side: Side, path: string): Promise<string>;
  close(): void;
}

async function textAt(objects: Objects, revision: string, path: string): Promise<string> {
  const entry = await objects.fileAt({ revision, path });
  const isFile = entry !== null && (entry.mode & 0o170000) === 0o100000;
  if (!isFile || (await objects.size(entry)) > LIMITS.documentBytes) return '';
  return new TextDecoder().decode(await objects.bytes(entry.id));
}

export async function openChange(facts: LocalFacts, scratch: Scratch): Promise<WitnessedChange> {
  const { repository, snapshot, revisions } = facts;
  const git = (...args: string[]): Promise<string> => repository.git(args, { env: scratch.env });
  const isTest = pathMatcher(snapshot.policy.test_paths);
  const ids = await git('rev-parse', `${revisions.head}^{tree}`, `${revisions.fork}^{tree}`);
  const [head = '', base = ''] = ids.split('\n');
  const testsIn = async (tree: string): Promise<string[]> =>
    (await git('ls-tree', '-rz', '--name-only', tree)).split('\0').filter((path) => path && isTest(path));
  const testPaths = { head: await testsIn(head), base: await testsIn(base) };
  const store = openObjectStore(repository.root, scratch.env);
  const [objects, trees] = [gitObjects(store), { head, base }];
  return {
    repository,
    scratch,
    snapshot,
    commits: { head: revisions.commit, base: revisions.fork },
    trees,
    isTest,
    testPaths,
    textOf: (side: Side, path: string): Promise<string> => textAt(objects, trees[side], path),
    close: store.close,
  };
}
