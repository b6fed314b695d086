import type { Snapshot } from '../core/model/snapshot.ts';
import { listOf, shellWord } from '../core/text/words.ts';
import type { RunRecord } from '../generated/run.ts';
import type { CheckoutState } from '../sources/git/checkout-state.ts';

const MOST_PATHS = 10;

/** Edits that the steps see and that no commit of this repository would hold. An earlier run's `record` is none. */
export function unpushableEdits(checkout: CheckoutState, record: string): RunRecord['failure'] {
  const { submodules } = checkout;
  const hiddenEdits = checkout.hiddenEdits.filter(({ folder, path }) => folder + path !== record);
  const [hidden] = hiddenEdits;
  if (hidden !== undefined) {
    const git = hidden.folder ? `git -C ${shellWord(hidden.folder)}` : 'git';
    const clear = (flag: string): string => `\`${git} update-index --no-${flag} -- ${shellWord(hidden.path)}\``;
    const paths = hiddenEdits.map(({ folder, path }) => folder + path);
    return {
      cause: `Git is told to overlook edits to ${listOf(paths, MOST_PATHS)} (skip-worktree or assume-unchanged), so the code here is not the code that you will push.`,
      fix: `Clear the mark of each, with ${clear('skip-worktree')} or ${clear('assume-unchanged')}. Then commit or stash the edit, and verify again.`,
    };
  }
  if (submodules.filledIn.length > 0) {
    return {
      cause: `The submodule ${listOf(submodules.filledIn, MOST_PATHS)} is not checked out but its folder holds files, so the code here is not the code that you will push.`,
      fix: 'Move them away, run `git submodule update --init --recursive` if the steps need it, and verify again.',
    };
  }
  if (submodules.edited.length === 0) return undefined;
  return {
    cause: `There are uncommitted edits in the submodule ${listOf(submodules.edited, MOST_PATHS)}, so the code here is not the code that you will push.`,
    fix: 'Commit or stash them in the submodule, then verify again.',
  };
}

/** What the author has to commit, or clear away, for the run to be about the pushed code. */
export function checkoutNotes({ untracked, submodules, sparse }: CheckoutState, { files }: Snapshot): string[] {
  const covered = new Set(files.flatMap(({ path, role }) => (role === 'record' ? [] : path)));
  const isCovered = (path: string): boolean => covered.has(path.replace(/\/$/, ''));
  const note = (paths: string[], text: (list: string) => string): string[] =>
    paths.length > 0 ? [text(listOf(paths, MOST_PATHS))] : [];
  return [
    ...note(
      untracked.filter(isCovered),
      (list) =>
        `The run includes what is untracked: ${list}. It counts only if you commit all of that. ` +
        'Remove or ignore what you will not push, then verify again.',
    ),
    ...note(
      submodules.onOtherCommit,
      (list) =>
        `The submodule ${list} is on another commit than git has staged. The run counts only if you commit that. ` +
        'Otherwise run `git submodule update`, then verify again.',
    ),
    ...note(
      [...submodules.withUntracked, ...untracked.filter((path) => path.endsWith('/'))],
      (list) =>
        `The steps could see untracked files in ${list}, a submodule or nested repository. They will not be pushed.`,
    ),
    ...(sparse
      ? ['This is a sparse checkout: the steps saw only its files. Add the record with `git add --sparse`.']
      : []),
  ];
}
