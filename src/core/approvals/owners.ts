// What the acts of code owners amount to. An owner need not be a Brain, and answers only for their own files.
import type { Act, OwnerAct, Refusal } from '../model/authority.ts';
import { namesOf } from '../model/files.ts';
import { withoutAt } from '../model/login.ts';
import { isAddress, isTeam, type OwnedFiles } from '../model/owners.ts';
import type { PullFacts } from '../model/pull.ts';
import type { PullSnapshot } from '../model/snapshot.ts';
import { attemptIn, standingBinding } from './approvals.ts';
import { type Binding, type Difference, lapse } from './binding.ts';
import { type History, historyOf } from './history.ts';
import { barredAhead, hasRole, isAmong, type Membership, permissionsOf } from './people.ts';

const WRITERS = ['role:write'];

/** The logins and teams behind some owners. An address that is tied to no account stands for nobody. */
export function namesOfOwners({ accounts = {} }: PullFacts, owners: string[]): string[] {
  return owners.flatMap((owner) => {
    if (isAddress(owner)) return accounts[owner.toLowerCase()] ?? [];
    return isTeam(owner) ? owner : withoutAt(owner);
  });
}

export function owns(pull: PullFacts, login: string, { owners }: OwnedFiles): Membership {
  return isAmong(pull, login, namesOfOwners(pull, owners));
}

export function mayOwnSomething({ pull, ownership }: PullSnapshot, login: string): boolean {
  return ownership?.changed.some((files) => owns(pull, login, files) !== false) ?? false;
}

/** The pull request as far as it concerns an owner, for whom its plan and its tasks may change freely. */
function withoutPlan(snapshot: PullSnapshot): PullSnapshot {
  const { pull } = snapshot;
  const events = pull.events.filter((event) => event.kind !== 'reset' || event.cause === 'base');
  const heads = Object.entries(pull.earlierHeads).map(([id, head]) => [id, { ...head, otherTasks: false }]);
  return { ...snapshot, pull: { ...pull, events, earlierHeads: Object.fromEntries(heads) } };
}

/** An owner needs write access in place of being a Brain. Every other rule on who may approve holds as it is. */
function ownersHistory(snapshot: PullSnapshot): History {
  const writers = permissionsOf(snapshot, WRITERS);
  const mayPermit: History['mayPermit'] = (event, ...rest) => {
    const { login } = event.actor;
    return hasRole(snapshot.pull, login, 'write') === false
      ? { code: 'not_a_brain', why: `${login} has no write access` }
      : writers.mayPermit(event, ...rest);
  };
  return historyOf(withoutPlan(snapshot), { ...permissionsOf(snapshot), mayPermit });
}

export type OwnerBar = Pick<Refusal, 'why' | 'ownWork'>;

/** Tells why an owner's approval could not count, where that is certain before they try. A team always may. */
export function ownerBars(snapshot: PullSnapshot): (owner: string) => OwnerBar | null {
  const history = ownersHistory(snapshot);
  function barOf(owner: string): OwnerBar | null {
    const [login] = namesOfOwners(snapshot.pull, [owner]);
    if (!login) return { why: `no commit on the base ties ${owner} to an account` };
    return isTeam(login) ? null : barredAhead(snapshot, history, login);
  }
  const known = new Map<string, OwnerBar | null>();
  return (owner) => {
    if (!known.has(owner)) known.set(owner, barOf(owner));
    return known.get(owner) ?? null;
  };
}

type OwnerAttempt = Pick<Act, 'kind' | 'via' | 'event'> & { binding: Binding | Refusal };

/** The attempts to approve by people who own a changed file, or may. */
export function ownerAttempts(snapshot: PullSnapshot): OwnerAttempt[] {
  if (!snapshot.ownership) return [];
  const history = ownersHistory(snapshot);
  const attempts = history.events
    .flatMap((event) => attemptIn(snapshot, event) ?? [])
    .filter(({ kind, event }) => kind === 'merge' && mayOwnSomething(snapshot, event.actor.login));
  // The bot takes the label off again if no Brain stands behind it.
  const ofLabel = ({ via, event }: Pick<Act, 'via' | 'event'>): Refusal | null =>
    via === 'label' && history.mayBlock(event)
      ? { code: 'not_a_brain', why: 'the label is for Brains, and other owners approve by review' }
      : null;
  return attempts.map((attempt) => ({ ...attempt, binding: ofLabel(attempt) ?? standingBinding(history, attempt) }));
}

/** A moved file is listed under its new name, and belongs to the owners of both. */
function ownFilesDiffer({ pull, ownership, files }: PullSnapshot, login: string): Difference {
  const all = [...(ownership?.changed ?? []), ...(ownership?.dropped ?? [])];
  const own = new Set(all.flatMap((group) => (owns(pull, login, group) === true ? group.paths : [])));
  for (const file of files) if (namesOf(file).some((name) => own.has(name))) own.add(file.path);
  return ({ differences }) => differences.filter((path) => own.has(path));
}

export function readOwnerActs(snapshot: PullSnapshot): OwnerAct[] {
  const seen = withoutPlan(snapshot);
  return ownerAttempts(snapshot).map(({ via, event, binding }) => ({
    via,
    event,
    head: 'code' in binding ? null : binding.head,
    signed: event.kind === 'command' && event.signature !== undefined,
    refusal: 'code' in binding ? binding : lapse(seen, binding, ownFilesDiffer(snapshot, event.actor.login)),
  }));
}

/** The owners' approvals that count for these files. */
export function approvalsOf(pull: PullFacts, acts: OwnerAct[], files: OwnedFiles): OwnerAct[] {
  return acts.filter(({ refusal, event }) => !refusal && owns(pull, event.actor.login, files) === true);
}

/** The approvals that count for some file. */
export function countingOwnerActs({ pull, ownership }: PullSnapshot, acts: OwnerAct[]): OwnerAct[] {
  const counting = new Set(ownership?.changed.flatMap((files) => approvalsOf(pull, acts, files)));
  return acts.filter((act) => counting.has(act));
}
