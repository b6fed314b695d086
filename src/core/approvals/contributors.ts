// Who pushed content to a pull request. Under `contributors_may_approve: false`, it is their own work as it is the author's.
import { sameLogin } from '../model/login.ts';
import type { Policy } from '../model/policy.ts';
import { actorsIn, type PullFacts, type Push } from '../model/pull.ts';
import { changedPaths, type PullSnapshot } from '../model/snapshot.ts';
import { listOf } from '../text/words.ts';

export interface Contribution {
  /** A clause that starts with the login. */
  what: string;
  /** false where the heads before and after the push were not compared. */
  proven: boolean;
}

export function barsContributors(policy: Policy): boolean {
  return !policy.contributors_may_approve && !policy.self_approval;
}

function pushesToPull({ pushes, mergedPushes, unrecordedPushes = [] }: PullFacts): Push[] {
  return [...unrecordedPushes, ...pushes.slice(mergedPushes)];
}

/** The files in which the change differs after a push; null where that is not known. */
function pathsPushed(snapshot: PullSnapshot, { before, after }: Push): string[] | null {
  const { head, earlierHeads } = snapshot.pull;
  if (before === null) return after === head ? changedPaths(snapshot) : (earlierHeads[after]?.paths ?? null);
  if (before === head || after === head) return earlierHeads[before === head ? after : before]?.differences ?? null;
  return earlierHeads[after]?.pushedOver?.[before] ?? null;
}

/** What bars this person from approving, among their pushes up to a time; null if nothing does. */
export function contributionOf(snapshot: PullSnapshot, login: string, until: number = Infinity): Contribution | null {
  if (!barsContributors(snapshot.policy)) return null;
  // A Brain commits the approval of a plan, and anybody may record a run.
  const records = snapshot.tasks.flatMap(({ task }) => [task.approval.path, task.evidence.path]);
  const found = pushesToPull(snapshot.pull)
    .filter(({ actor, at }) => sameLogin(actor, login) && at <= until)
    .flatMap((push): Contribution[] => {
      const paths = pathsPushed(snapshot, push)?.filter((path) => !records.includes(path));
      const did = `${login} ${push.byAuthorship ? 'wrote' : 'pushed'} ${push.after.slice(0, 12)}`;
      if (!paths) return [{ what: `${did}, which cannot be shown to leave the change as it was`, proven: false }];
      return paths.length > 0 ? [{ what: `${did}, which changed ${listOf(paths)}`, proven: true }] : [];
    });
  return found.find(({ proven }) => proven) ?? found[0] ?? null;
}

/** Those whose word may count unless they are contributors. Only their pushes are worth comparing. */
export function peopleWhoActed({ policy, pull }: PullSnapshot): string[] {
  if (!barsContributors(policy)) return [];
  const actors = actorsIn([...pull.events, ...(pull.issues ?? []).flatMap(({ label }) => label ?? [])]);
  return actors.map(({ login }) => login).filter((login) => !sameLogin(login, pull.author.login));
}

/** The pushes of somebody who has not acted yet were not compared, and may all be "Update branch". */
export function isKnownContributor(snapshot: PullSnapshot, login: string): boolean {
  const found = contributionOf(snapshot, login);
  return found !== null && (found.proven || peopleWhoActed(snapshot).some((each) => sameLogin(each, login)));
}

export function pushesOfThoseWhoActed(snapshot: PullSnapshot): Push[] {
  const people = peopleWhoActed(snapshot);
  return pushesToPull(snapshot.pull).filter(({ actor }) => people.some((login) => sameLogin(login, actor)));
}
