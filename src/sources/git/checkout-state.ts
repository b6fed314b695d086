import type { Repository } from './repository.ts';
import { openScratch, scratchGit } from './working-tree.ts';

/** Where the files on disk may differ from what the next commit holds. */
export interface CheckoutState {
  sparse: boolean;
  /** A repository inside this one ends in a slash. */
  untracked: string[];
  /** Edited or deleted, but marked `skip-worktree` or `assume-unchanged`. */
  hiddenEdits: string[];
  submodules: { edited: string[]; withUntracked: string[]; onOtherCommit: string[] };
}

const STATUS = ['status', '--porcelain=v2', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules=none'];
/** The state in the working tree, a submodule's three flags, and the path. */
const CHANGED = /^1 .(.) [NS](...) (?:\S+ ){5}(.*)$/s;

/** The tag is `S` for skip-worktree, and in lower case for assume-unchanged. A sparse checkout sets the former itself. */
function markedPaths(listing: string, sparse: boolean): string[] {
  const marked = sparse ? /^[a-rt-z] / : /^[a-zS] /;
  return listing.split('\0').flatMap((entry) => (marked.test(entry) ? [entry.slice(2)] : []));
}

export async function checkoutState(repository: Repository): Promise<CheckoutState> {
  const scratch = openScratch(repository);
  try {
    const git = scratchGit(repository, scratch);
    const [setting, listing] = await Promise.all([
      repository.git(['config', '--type=bool', '--default=false', 'core.sparseCheckout']),
      git(['ls-files', '-v', '-z']),
    ]);
    const sparse = setting.trim() === 'true';
    const marked = new Set(markedPaths(listing, sparse));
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
    return {
      sparse,
      untracked: entries.flatMap((entry) => (entry.startsWith('? ') ? entry.slice(2) : [])),
      hiddenEdits: changed.flatMap(({ path }) => (marked.has(path) ? path : [])),
      submodules: { edited: flagged('M'), withUntracked: flagged('U'), onOtherCommit: flagged('C') },
    };
  } finally {
    scratch.remove();
  }
}
