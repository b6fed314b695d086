import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { unique } from '../../core/text/words.ts';
import { openRepository, type Repository } from './repository.ts';
import { openScratch, type Scratch, scratchGit } from './working-tree.ts';

/** Where the files on disk may differ from what the next commit holds. */
export interface CheckoutState {
  sparse: boolean;
  /** A repository inside this one ends in a slash. */
  untracked: string[];
  /** Edited or deleted, but marked `skip-worktree` or `assume-unchanged`. `folder` is empty, or a submodule's with its slash. */
  hiddenEdits: { folder: string; path: string }[];
  /** `filledIn` are not checked out, and hold files all the same. */
  submodules: { edited: string[]; withUntracked: string[]; onOtherCommit: string[]; filledIn: string[] };
}

interface IndexEntry {
  /** `S` for skip-worktree, and in lower case for assume-unchanged. */
  tag: string;
  isSubmodule: boolean;
  path: string;
}

const STATUS = ['status', '--porcelain=v2', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules=none'];
/** The state in the working tree, a submodule's three flags, and the path. */
const CHANGED = /^1 .(.) [NS](...) (?:\S+ ){5}(.*)$/s;

function indexEntries(listing: string): IndexEntry[] {
  return listing.split('\0').flatMap((entry) => {
    const path = entry.slice(entry.indexOf('\t') + 1);
    return path ? { tag: entry.charAt(0), isSubmodule: entry.startsWith('160000', 2), path } : [];
  });
}

/** A sparse checkout itself marks the files that it leaves out. */
function isMarked({ tag, path }: IndexEntry, root: string, sparse: boolean): boolean {
  return sparse && /s/i.test(tag) ? existsSync(join(root, path)) : /[a-zS]/.test(tag);
}

/** Git never looks into the folder of a submodule that is not checked out, so it is asked with an empty index. */
async function holdingFiles(repository: Repository, { env }: Scratch, folders: string[]): Promise<string[]> {
  if (folders.length === 0) return [];
  const args = ['--literal-pathspecs', 'ls-files', '-z', '--others', '--exclude-standard', '--', ...folders];
  const files = (await repository.git(args, { env: { GIT_INDEX_FILE: `${env.GIT_INDEX_FILE}-empty` } })).split('\0');
  return folders.filter((folder) => files.some((file) => file.startsWith(`${folder}/`)));
}

/** In a git hook, the environment points at the outer repository. */
function openSubmodule(folder: string): Promise<Repository> {
  return openRepository(folder, { GIT_DIR: join(folder, '.git'), GIT_WORK_TREE: folder, GIT_INDEX_FILE: undefined });
}

/** Adds what a submodule's own marks and settings hide from the repository around it. */
function withSubmodule(outer: CheckoutState, path: string, inner: CheckoutState): CheckoutState {
  const merged = (kind: keyof CheckoutState['submodules'], itself = false): string[] =>
    unique([
      ...outer.submodules[kind],
      ...(itself ? [path] : []),
      ...inner.submodules[kind].map((each) => `${path}/${each}`),
    ]);
  const hidden = inner.hiddenEdits.map((edit) => ({ ...edit, folder: `${path}/${edit.folder}` }));
  return {
    ...outer,
    hiddenEdits: [...outer.hiddenEdits, ...hidden],
    submodules: {
      edited: merged('edited', inner.submodules.onOtherCommit.length > 0),
      withUntracked: merged('withUntracked', inner.untracked.length > 0),
      onOtherCommit: outer.submodules.onOtherCommit,
      filledIn: merged('filledIn'),
    },
  };
}

export async function checkoutState(repository: Repository): Promise<CheckoutState> {
  const { root } = repository;
  const scratch = openScratch(repository);
  try {
    const git = scratchGit(repository, scratch);
    const [setting, listing] = await Promise.all([
      repository.git(['config', '--type=bool', '--default=false', 'core.sparseCheckout']),
      // Without the setting, git drops the mark of a file that is there before it lists it.
      repository.git(['ls-files', '-v', '--stage', '-z'], {
        env: scratch.env,
        settings: ['sparse.expectFilesOutsideOfPatterns=true'],
      }),
    ]);
    const sparse = setting.trim() === 'true';
    const index = indexEntries(listing);
    const marked = new Set(index.flatMap((entry) => (isMarked(entry, root, sparse) ? entry.path : [])));
    for (const flag of marked.size > 0 ? ['--no-assume-unchanged', '--no-skip-worktree'] : []) {
      await git(['update-index', flag, '-z', '--stdin'], [...marked].join('\0'));
    }
    const entries = (await git(STATUS)).split('\0');
    const changed = entries.flatMap((entry) => {
      const [, state = '.', flags = '', path = ''] = CHANGED.exec(entry) ?? [];
      return state === '.' ? [] : [{ flags, path }];
    });
    const flagged = (flag: string): string[] =>
      changed.flatMap(({ flags, path }) => (flags.includes(flag) ? path : []));
    const folders = unique(index.flatMap(({ isSubmodule, path }) => (isSubmodule ? path : []))).filter(
      (path) => existsSync(join(root, path)) && lstatSync(join(root, path)).isDirectory(),
    );
    const isCheckedOut = (path: string): boolean => existsSync(join(root, path, '.git'));
    const filledIn = await holdingFiles(
      repository,
      scratch,
      folders.filter((path) => !isCheckedOut(path)),
    );
    let state: CheckoutState = {
      sparse,
      untracked: entries.flatMap((entry) => (entry.startsWith('? ') ? entry.slice(2) : [])),
      hiddenEdits: changed.flatMap(({ path }) => (marked.has(path) ? { folder: '', path } : [])),
      submodules: { edited: flagged('M'), withUntracked: flagged('U'), onOtherCommit: flagged('C'), filledIn },
    };
    for (const path of folders.filter(isCheckedOut)) {
      state = withSubmodule(state, path, await checkoutState(await openSubmodule(join(root, path))));
    }
    return state;
  } finally {
    scratch.remove();
  }
}
