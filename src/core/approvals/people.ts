import type { Refusal } from '../model/authority.ts';
import { isUnderLock } from '../model/locks.ts';
import { isBotLogin, loginKey, sameLogin } from '../model/login.ts';
import { POLICY_PATH, type Policy } from '../model/policy.ts';
import type { Actor, PersonEvent, PullFacts, Role } from '../model/pull.ts';
import type { PullSnapshot, Snapshot } from '../model/snapshot.ts';
import { listOf } from '../text/words.ts';
import { contributionOf, isKnownContributor } from './contributors.ts';
import { pathsOnFloor } from './floors.ts';

/** Yes, no, or the reason why it cannot be known. */
export type Membership = boolean | string;

const ROLES: readonly Role[] = ['none', 'triage', 'write', 'maintain', 'admin'];
const COPILOT = /^copilot(-swe-agent)?(\[bot\])?$/i;

/** A parent that lies in this repository counts while the policy is broken, or nobody could repair it. */
export function changesOnlyPolicy({ files, policyFacts }: Snapshot): boolean {
  const paths = policyFacts.baseProblems.length > 0 ? policyFacts.paths : [POLICY_PATH];
  return files.length > 0 && files.every(({ path, previousPath }) => paths.includes(path) && !previousPath);
}

/** An admin's approval clears such a change, so that the gate cannot block its own repair or upgrade. */
export function changesOnlyOwnFiles(snapshot: Snapshot): boolean {
  return snapshot.onlyOwnFiles === true || changesOnlyPolicy(snapshot);
}

export function ownFilesName({ onlyOwnFiles }: Snapshot): string {
  return onlyOwnFiles ? "Warrant's own files" : 'the policy';
}

export function hasRole(pull: PullFacts, login: string, least: Role): Membership {
  const role = pull.people[loginKey(login)]?.role;
  if (!role) return "the token cannot read collaborators' permissions, which needs Metadata: read";
  return ROLES.indexOf(role) >= ROLES.indexOf(least);
}

/** A role or a team. */
export function isGroup(name: string): boolean {
  return name.startsWith('role:') || name.includes('/');
}

function membershipOf(pull: PullFacts, login: string, name: string): Membership {
  if (!isGroup(name)) return sameLogin(name, login);
  if (isBotLogin(login)) return false;
  if (name.startsWith('role:')) return hasRole(pull, login, name.slice('role:'.length) as Role);
  const member = pull.people[loginKey(login)]?.teams[name.toLowerCase()];
  if (typeof member === 'boolean') return member;
  // Otherwise any passer-by could leave a pull request stuck on "cannot verify".
  if (hasRole(pull, login, 'triage') === false) return false;
  return `the team ${name} does not exist, or the token cannot read it, which needs the organization permission Members: read`;
}

/** Whether a login is one of some logins, teams and roles. A bot is only ever one by its login. */
export function isAmong(pull: PullFacts, login: string, names: readonly string[]): Membership {
  const answers = names.map((name) => membershipOf(pull, login, name));
  return answers.includes(true) || (answers.find((answer) => typeof answer === 'string') ?? false);
}

/** People of whom one must approve a change. */
export interface RequiredGroup {
  brains: string[];
  paths: string[];
  rule?: string;
  /** They are Brains for this change. Otherwise the group only picks among those who are Brains already. */
  appoints: boolean;
}

/** The touched floors that name Brains of their own. A child's floor is no way round a parent's lock on `brains`. */
export function floorGroups(snapshot: Snapshot): RequiredGroup[] {
  const { policy } = snapshot;
  return policy.floors.flatMap(({ brains, paths: globs }, index) => {
    const paths = brains ? pathsOnFloor(snapshot, globs) : [];
    return brains && paths.length > 0
      ? { brains, paths, appoints: !isUnderLock(policy, ['brains'], ['floors', index]) }
      : [];
  });
}

/** Who is a Brain for this change. */
export function brainNames(snapshot: Snapshot): string[] {
  const admins = changesOnlyOwnFiles(snapshot) ? ['role:admin'] : [];
  const appointed = floorGroups(snapshot).flatMap(({ brains, appoints }) => (appoints ? brains : []));
  return [...snapshot.policy.brains, ...appointed, ...admins];
}

export function isMaid({ policy }: Pick<Snapshot, 'policy'>, login: string): boolean {
  return policy.maids.some((maid) => sameLogin(maid, login, { orNamesake: true }));
}

/** Whether `require_signature` leaves somebody able to approve. */
export function canSign({ require_signature: required, signers }: Policy, login: string): boolean {
  return !required || Object.keys(signers).some((signer) => sameLogin(signer, login));
}

export function isPublisher(pull: PullFacts, { login }: Actor): boolean {
  return pull.publisher !== null && sameLogin(pull.publisher, login);
}

/** The author, or the person who asked Copilot for the change and so co-authored its commits. */
export function isAuthor({ pull, origin }: PullSnapshot, { login }: Actor): boolean {
  if (sameLogin(pull.author.login, login)) return true;
  if (!COPILOT.test(pull.author.login)) return false;
  const address = `${loginKey(login)}@users.noreply.github.com`;
  return origin.commits.some(({ authors, message }) => {
    const text = message.toLowerCase();
    return (
      authors.some((author) => sameLogin(author, login)) || text.includes(`+${address}`) || text.includes(`<${address}`)
    );
  });
}

function notABrain(why: string): Refusal {
  return { code: 'not_a_brain', why };
}

/** Why somebody who pushed content may not approve; null for anybody else, and where the policy lets them. */
export function asContributor(snapshot: PullSnapshot, login: string, pushedBy?: number): Refusal | null {
  const found = contributionOf(snapshot, login, pushedBy);
  return found && { code: 'contributor', why: `${found.what}, and \`contributors_may_approve\` is off` };
}

/** Decides whose word counts. Any Brain may block, even the author; to permit, they must be able to approve. */
export interface Permissions {
  mayBlock(event: Pick<PersonEvent, 'actor'>): Refusal | null;
  /** With `pushedBy`, content that the person pushed after that time does not count against them. */
  mayPermit(event: Pick<PersonEvent, 'actor' | 'viaApp'>, pushedBy?: number): Refusal | null;
}

export function permissionsOf(snapshot: PullSnapshot, names: string[] = brainNames(snapshot)): Permissions {
  const { pull, policy } = snapshot;
  // A broken policy may have been the one that let its only admin approve their own work.
  const repairing = changesOnlyPolicy(snapshot) && snapshot.policyFacts.baseProblems.length > 0;
  const mayBlock: Permissions['mayBlock'] = ({ actor }) => {
    if (isPublisher(pull, actor)) return notABrain('Warrant itself never approves');
    if (isMaid(snapshot, actor.login)) return notABrain(`the policy lists ${actor.login} under \`maids\``);
    const answer = isAmong(pull, actor.login, names);
    if (typeof answer === 'string') return { code: 'cannot_verify', why: answer };
    return answer ? null : notABrain(`${actor.login} is not a Brain (${listOf(names, 5, 'or')})`);
  };
  const mayPermit: Permissions['mayPermit'] = ({ actor, viaApp }, pushedBy) => {
    const ownWork =
      isAuthor(snapshot, actor) &&
      !policy.self_approval &&
      !(repairing && hasRole(pull, actor.login, 'admin') === true);
    const refusal = mayBlock({ actor });
    if (refusal?.code === 'not_a_brain') return refusal;
    if (ownWork)
      return { ...notABrain(`${actor.login} is the author of this change, and \`self_approval\` is off`), ownWork };
    const contributor = refusal ? null : asContributor(snapshot, actor.login, pushedBy);
    if (contributor) return contributor;
    return viaApp && !actor.bot ? notABrain(`it was made through an app, not by ${actor.login} in person`) : refusal;
  };
  return { mayBlock, mayPermit };
}

/** Why somebody's approval would not count, where that is certain before they give it. */
export function barredAhead(snapshot: PullSnapshot, { mayPermit }: Permissions, login: string): Refusal | null {
  const refusal = mayPermit({ actor: { login, bot: false }, viaApp: false });
  const isInDoubt =
    refusal?.code === 'cannot_verify' || (refusal?.code === 'contributor' && !isKnownContributor(snapshot, login));
  if (refusal && !isInDoubt) return refusal;
  return canSign(snapshot.policy, login) ? null : { code: 'unsigned', why: `${login} has no key in \`signers\`` };
}
