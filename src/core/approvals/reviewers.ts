// Whom to ask for a review.
import type { Authority, OwnerAct } from '../model/authority.ts';
import { isBotLogin, loginKey, sameLogin } from '../model/login.ts';
import { isTeam } from '../model/owners.ts';
import type { PullSnapshot } from '../model/snapshot.ts';
import type { Verdict } from '../model/verdict.ts';
import { contributionOf } from './contributors.ts';
import { fewest, type Quota } from './fewest.ts';
import { approvalsOf, namesOfOwners, ownerBars } from './owners.ts';
import { barredAhead, brainNames, isAmong, permissionsOf } from './people.ts';
import { isAnswered, latestReviews } from './reviews.ts';
import { requiredGroups } from './rules.ts';

// GitHub takes no more requests for one pull request.
const MOST_PENDING = 15;

/** So many more approvals, from those whom it accepts. */
interface ReviewNeed {
  count: number;
  accepts(name: string): boolean;
}

interface Standing {
  snapshot: PullSnapshot;
  authority: Authority;
  verdict: Verdict;
}

/** A team stands in for a role only as a code owner, since owners have write access. */
function isOneOf({ pull }: PullSnapshot, name: string, names: string[]): boolean {
  if (!isTeam(name)) return isAmong(pull, name, names) === true;
  return names.some((each) => each === 'role:write' || sameLogin(each, name));
}

function brainNeeds({ snapshot, authority }: Standing): ReviewNeed[] {
  const { approvers, objectors, ruling, rescuedBy } = authority;
  const permissions = permissionsOf(snapshot);
  const need = (names: string[], count: number): ReviewNeed => ({
    count,
    accepts: (name: string): boolean =>
      isOneOf(snapshot, name, names) &&
      (isTeam(name) ||
        (!barredAhead(snapshot, permissions, name) && !approvers.some((login) => sameLogin(login, name)))),
  });
  const unmet = requiredGroups(snapshot).filter(({ brains }) =>
    approvers.every((login) => !isOneOf(snapshot, login, brains)),
  );
  // Whoever approves for a group is one of the approvers too.
  const ofMerge = [
    need([...brainNames(snapshot), ...unmet.flatMap(({ brains }) => brains)], ruling.approvals - approvers.length),
    ...unmet.map(({ brains }) => need(brains, 1)),
  ];
  return [...(rescuedBy ? [] : ofMerge), ...objectors.map(({ login }) => need([login], 1))];
}

function ownerNeeds({ snapshot, authority, verdict }: Standing): ReviewNeed[] {
  const { pull, ownership } = snapshot;
  if (!ownership || !verdict.obstructions.some(({ gate }) => gate === 'owners')) return [];
  const barOf = ownerBars(snapshot);
  return ownership.changed
    .filter((files) => approvalsOf(pull, authority.ownerActs, files).length === 0)
    .map(({ owners }) => namesOfOwners(pull, owners))
    .map((names) => ({
      count: 1,
      accepts: (name: string): boolean => isOneOf(snapshot, name, names) && (isTeam(name) || !barOf(`@${name}`)),
    }));
}

/** By login in lower case: when each person last approved or asked for changes, if they have to look again. */
function lapsedAnswers({ snapshot, authority: { acts, ownerActs } }: Standing): Map<string, number> {
  const latestOf = (some: OwnerAct[]): OwnerAct[] => [
    ...new Map(some.map((act) => [act.event.actor.login, act])).values(),
  ];
  const latest = [...latestOf(acts.filter(({ kind }) => kind === 'merge')), ...latestOf(ownerActs)];
  const lapsed = latest.filter(({ refusal }) => ['stale', 'voided', 'too_soon'].includes(refusal?.code ?? ''));
  const overtaken = latestReviews(snapshot).filter((review) =>
    review.state === 'changes_requested' ? !review.dismissal && isAnswered(snapshot, review) : review.dismissal,
  );
  const events = [...lapsed.map(({ event }) => event), ...overtaken].sort((a, b) => a.at - b.at);
  return new Map(events.map(({ actor, at }) => [loginKey(actor.login), at]));
}

/** Those who have read the change before come first, then those who own the most of it, and teams last. */
function candidatesIn({ snapshot, authority }: Standing, lapsed: Map<string, number>): string[] {
  const { pull, ownership } = snapshot;
  const owners = (ownership?.changed ?? [])
    .toSorted((a, b) => b.paths.length - a.paths.length)
    .flatMap((files) => namesOfOwners(pull, files.owners));
  const brains = [...brainNames(snapshot), ...requiredGroups(snapshot).flatMap((group) => group.brains)];
  const all = [...lapsed.keys(), ...authority.objectors.map(({ login }) => login), ...owners, ...brains];
  const named = all.filter((name) => !name.startsWith('role:') && !isBotLogin(name));
  const distinct = [...new Set(named.map((name) => (isTeam(name) ? name.toLowerCase() : loginKey(name))))];
  return distinct.sort((a, b) => Number(isTeam(a)) - Number(isTeam(b)));
}

/**
 * The fewest logins and teams whose approvals would clear the change, beside those who were asked before. A request
 * that was answered or removed still counts as made, until an answer given after it lapses.
 */
export function reviewersToAsk(standing: Standing, refused: string[] = []): string[] {
  const { snapshot } = standing;
  const requests = snapshot.pull.reviewRequests ?? [];
  const lapsed = lapsedAnswers(standing);
  const isSpent = ({ name, at, pending }: (typeof requests)[number]): boolean =>
    isTeam(name)
      ? [...lapsed].some(([login, approvedAt]) => approvedAt >= at && isOneOf(snapshot, login, [name]))
      : !pending && (lapsed.get(loginKey(name)) ?? -1) >= at;
  const asked = requests.filter((request) => !isSpent(request)).map(({ name }) => name);
  const closed = [...asked, ...refused, ...requests.map(({ name }) => name).filter(isTeam)];
  const candidates = candidatesIn(standing, lapsed).filter((name) => !closed.some((each) => sameLogin(each, name)));
  // A push is compared only once its pusher has acted, so until then they may turn out to be a contributor.
  const pushers = new Set(candidates.filter((name) => contributionOf(snapshot, name) !== null));
  const quotas = [...brainNeeds(standing), ...ownerNeeds(standing)].map(({ count: wanted, accepts }): Quota => {
    const [all, count] = [candidates.filter(accepts), wanted - asked.filter(accepts).length];
    const others = all.filter((name) => !pushers.has(name));
    return { among: others.length >= count ? others : all, count };
  });
  const room = MOST_PENDING - requests.filter(({ name, pending }) => pending && !isTeam(name)).length;
  return fewest(quotas).slice(0, Math.max(0, room));
}
