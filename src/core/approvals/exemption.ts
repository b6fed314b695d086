import { loginKey, sameLogin } from '../model/login.ts';
import type { Push } from '../model/pull.ts';
import { changedPaths, type PullSnapshot, type Snapshot } from '../model/snapshot.ts';
import { expandedMatcher } from '../text/glob.ts';
import { pathMatcher } from '../text/paths.ts';

/** In the glob, brackets are those of `[bot]`. */
function fitsLogin(glob: string, login: string): boolean {
  return login !== '' && expandedMatcher([loginKey(glob)], { brackets: 'literal' })(loginKey(login));
}

export function matchesExemptRule(snapshot: Snapshot): boolean {
  return snapshot.policy.exempt.some(
    ({ authors, paths }) =>
      authors.some((author) => fitsLogin(author, snapshot.origin.author)) &&
      changedPaths(snapshot).every(pathMatcher(paths)),
  );
}

/** The pushes that would end an exemption if they brought content. */
export function strangersPushes(snapshot: PullSnapshot): Push[] {
  const { pushes, author } = snapshot.pull;
  return matchesExemptRule(snapshot) ? pushes.filter(({ actor }) => !sameLogin(actor, author.login)) : [];
}

/** Commit authors are whatever the pusher says, so on GitHub only the push records count. */
function strangerAmongPushers(snapshot: PullSnapshot): string | null {
  const { pushes, head, earlierHeads } = snapshot.pull;
  if (pushes[0]?.before !== null) return "GitHub's push records do not show who pushed to the branch";
  const isThisChange = (id: string | null): boolean => id === head || earlierHeads[id ?? '']?.differences.length === 0;
  const keepsChange = ({ before, after }: Push): boolean =>
    (isThisChange(before) && isThisChange(after)) || earlierHeads[after]?.pushedOver?.[before ?? '']?.length === 0;
  const stranger = strangersPushes(snapshot).find((push) => !keepsChange(push));
  return stranger ? `${stranger.actor} pushed content` : null;
}

function strangerAmongAuthors({ origin }: Snapshot): string | null {
  const own = origin.commits.every(({ authors }) => authors.some((author) => sameLogin(author, origin.author)));
  return own ? null : 'somebody else wrote a commit';
}

/** null when no `exempt` rule covers this author and these paths. */
export function exemption(snapshot: Snapshot): { holds: boolean; reason: string } | null {
  if (!matchesExemptRule(snapshot)) return null;
  const { pull } = snapshot;
  const stranger = pull ? strangerAmongPushers({ ...snapshot, pull }) : strangerAmongAuthors(snapshot);
  const { author } = snapshot.origin;
  if (stranger) return { holds: false, reason: `the exemption of ${author} does not hold: ${stranger}` };
  return { holds: true, reason: `${author} is exempt for these paths` };
}
