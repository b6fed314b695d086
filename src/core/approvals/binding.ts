import type { Refusal } from '../model/authority.ts';
import type { EarlierHead, PersonEvent, PullFacts } from '../model/pull.ts';
import type { PullSnapshot } from '../model/snapshot.ts';
import { count, listOf } from '../text/words.ts';

/** The content that an act can be said to cover. */
export interface Binding {
  head: string;
  /** Other heads that the person may have been looking at; null stands for the time before the branch existed. */
  possibleHeads: (string | null)[];
}

/** The paths in which an earlier head differs in a way that matters to an act; none if the act still covers. */
export type Difference = (earlier: EarlierHead) => string[];

export function headAt({ pushes }: PullFacts, at: number): string | null {
  return pushes.findLast((push) => push.at <= at)?.after ?? null;
}

export function heldCode({ pull, files }: PullSnapshot, head: string): boolean {
  if (head === pull.head) return files.some((file) => file.role !== 'record');
  return pull.earlierHeads[head]?.heldCode ?? true;
}

function namedHead(pull: PullFacts, sha: string): Binding | Refusal {
  // Twelve digits can be made to collide, so the prefix must pick one of every commit ever seen here.
  const [head, other] = pull.commitIds.filter((id) => id.startsWith(sha));
  if (head && !other) return { head, possibleHeads: [] };
  return {
    code: 'head_unknown',
    why: `${sha} is ${head ? 'the start of several commits' : 'not a commit'} of this pull request`,
  };
}

/** Binds an act to a head by GitHub's push records, never by commit dates, which the author chooses. */
export function bind({ pull, policy }: PullSnapshot, event: PersonEvent): Binding | Refusal {
  if (event.kind === 'command') {
    const { signature, command } = event;
    const typed = command.name === 'approve' ? command.sha : null;
    if (signature && 'head' in signature && signature.head.startsWith(typed ?? ''))
      return namedHead(pull, signature.head);
    if (typed) return namedHead(pull, typed);
  }
  const head = headAt(pull, event.at);
  if (!head) return { code: 'head_unknown', why: "GitHub's push records do not show which commit it covered" };
  const recent = pull.pushes.filter((push) => push.at <= event.at && event.at - push.at <= policy.settle_seconds);
  const reviewed = event.kind === 'review' && event.commit ? [event.commit] : [];
  return { head, possibleHeads: [...recent.map((push) => push.before), ...reviewed] };
}

function differenceAt(pull: PullFacts, head: string, differ: Difference): string[] | null {
  if (head === pull.head) return [];
  const earlier = pull.earlierHeads[head];
  return earlier ? differ(earlier) : null;
}

/** null if what the person saw is, for this act's purpose, what the pull request holds now. */
export function lapse(
  { pull, policy }: PullSnapshot,
  { head, possibleHeads }: Binding,
  differ: Difference,
): Refusal | null {
  const short = head.slice(0, 12);
  const paths = differenceAt(pull, head, differ);
  if (!paths)
    return {
      code: 'stale',
      why: `it covered ${short}, which cannot be shown to be the same change`,
      since: { head, paths: [] },
    };
  if (paths.length > 0)
    return { code: 'stale', why: `it covered ${short}, and ${listOf(paths)} changed since`, since: { head, paths } };
  if (pull.earlierHeads[head]?.otherTasks)
    return { code: 'voided', why: 'the commit messages now name other tasks or criteria' };
  if (possibleHeads.every((other) => other !== null && differenceAt(pull, other, differ)?.length === 0)) return null;
  const window =
    policy.settle_seconds > 0 ? `within ${count(policy.settle_seconds, 'second')} of` : 'in the same second as';
  return { code: 'too_soon', why: `it came ${window} a push of new content, or was made on an older commit` };
}

export const changeDiffers: Difference = (earlier) => earlier.differences;

export function plansDiffer(tasks: PullSnapshot['tasks']): Difference {
  return (earlier) =>
    tasks.filter(({ task }) => earlier.planDigests[task.path] !== task.planDigest).map(({ task }) => task.planPath);
}

export function comparisonLink({ repositoryUrl, head }: PullFacts, earlier: string): string {
  return `${repositoryUrl}/compare/${earlier}..${head}`;
}
