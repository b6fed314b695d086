import type { PullFacts } from '../model/pull.ts';
import { changedPaths, type Snapshot } from '../model/snapshot.ts';
import { globMatcher } from '../text/glob.ts';
import { sameName } from '../text/words.ts';

export function matchesExemptRule(snapshot: Snapshot): boolean {
  return snapshot.policy.exempt.some(
    ({ authors, paths }) =>
      authors.some((author) => sameName(author, snapshot.origin.author)) &&
      changedPaths(snapshot).every(globMatcher(paths)),
  );
}

/** Commit authors are whatever the pusher says, so on GitHub only the push records count. */
function strangerAmongPushers({ pushes, author, head, earlierHeads }: PullFacts): string | null {
  if (pushes[0]?.before !== null) return "GitHub's push records do not show who pushed to the branch";
  const isThisChange = (id: string | null): boolean => id === head || earlierHeads[id ?? '']?.differences.length === 0;
  const stranger = pushes.find(
    ({ actor, before, after }) => !sameName(actor, author.login) && !(isThisChange(before) && isThisChange(after)),
  );
  return stranger ? `${stranger.actor} pushed content` : null;
}

function strangerAmongAuthors({ origin }: Snapshot): string | null {
  const own = origin.commits.every(({ authors }) => authors.some((author) => sameName(author, origin.author)));
  return own ? null : 'somebody else wrote a commit';
}

/** null when no `exempt` rule covers this author and these paths. */
export function exemption(snapshot: Snapshot): { holds: boolean; reason: string } | null {
  if (!matchesExemptRule(snapshot)) return null;
  const stranger = snapshot.pull ? strangerAmongPushers(snapshot.pull) : strangerAmongAuthors(snapshot);
  const { author } = snapshot.origin;
  if (stranger) return { holds: false, reason: `the exemption of ${author} does not hold: ${stranger}` };
  return { holds: true, reason: `${author} is exempt for these paths` };
}
