// A change that asks for more approvals than there are people to give them would wait for ever.
import type { Authority } from '../model/authority.ts';
import type { Finding } from '../model/gate.ts';
import { loginKey, withoutAt } from '../model/login.ts';
import { POLICY_PATH } from '../model/policy.ts';
import type { PullSnapshot } from '../model/snapshot.ts';
import { count, listOf } from '../text/words.ts';
import { isKnownContributor } from './contributors.ts';
import { brainNames, canSign, changesOnlyOwnFiles, isAmong, isAuthor, isGroup, isMaid, isPublisher } from './people.ts';
import { firedRules, requiredGroups } from './rules.ts';

interface Candidates {
  /** Nobody else can approve. Some of these may not be able to either, where `names` has a team or a role. */
  able: string[];
  /** Why the others cannot, as sentences. */
  excluded: string[];
  hasAuthor: boolean;
  hasContributor: boolean;
}

const BY_AN_ADMIN = `Change only \`${POLICY_PATH}\`, in a pull request that one admin approves.`;

/** null where a team or a role leaves their number unknown. */
function candidatesAmong(snapshot: PullSnapshot, names: readonly string[]): Candidates | null {
  const { policy, pull } = snapshot;
  const hasGroup = names.some(isGroup);
  if (hasGroup && !policy.require_signature) return null;
  const named = hasGroup ? Object.keys(policy.signers) : names;
  const logins = [...new Map(named.map((name) => [loginKey(name), withoutAt(name)])).values()];
  const isOwnWork = (login: string): boolean => !policy.self_approval && isAuthor(snapshot, { login, bot: false });
  const isContributor = (login: string): boolean => !isOwnWork(login) && isKnownContributor(snapshot, login);
  const whyNot = (login: string): string | null => {
    if (isMaid(snapshot, login) || isPublisher(pull, { login, bot: true })) return `${login} never approves.`;
    if (!canSign(policy, login)) return `${login} has no key in \`signers\`.`;
    if (isContributor(login)) return `${login} pushed content.`;
    return isOwnWork(login) ? `${login} is the author.` : null;
  };
  return {
    able: logins.filter((login) => !whyNot(login)),
    excluded: logins.flatMap((login) => whyNot(login) ?? []),
    hasAuthor: logins.some(isOwnWork),
    hasContributor: logins.some(isContributor),
  };
}

/** Somebody's role and teams are known only once they have acted. */
function brainsAmong(snapshot: PullSnapshot, names: readonly string[]): Candidates | null {
  const named = candidatesAmong(snapshot, names);
  if (!named) return null;
  const { pull } = snapshot;
  const strangers = named.able.filter((login) => isAmong(pull, login, brainNames(snapshot)) === false);
  return {
    ...named,
    able: named.able.filter((login) => !strangers.includes(login)),
    excluded: [...named.excluded, ...strangers.map((login) => `${login} is not a Brain.`)],
  };
}

function waysOut({ policy }: PullSnapshot, where: string, others: string[]): string {
  const add = `Add a Brain to ${where}${policy.require_signature ? ' and their key to `signers`' : ''}`;
  const parents = listOf(policy.parents.map(({ name }) => `\`${name}\``));
  const elsewhere = parents && ` A parent's rules, floors and locked keys can be changed only in ${parents}.`;
  return `${[add, ...others].join(', or ')}. ${BY_AN_ADMIN}${elsewhere}`;
}

function lowering(snapshot: PullSnapshot, { ruling }: Authority): string[] {
  if (ruling.approvals < 2) return [];
  const rule = firedRules(snapshot).find(({ then }) => then.approvals === ruling.approvals);
  if (rule) return [`lower \`approvals\` in the rule \`${rule.name}\``];
  return [ruling.reason ? "lower the mode's `approvals`" : `lower \`modes.${ruling.mode}.approvals\``];
}

function ownWork({ hasAuthor, hasContributor }: Pick<Candidates, 'hasAuthor' | 'hasContributor'>): string[] {
  return [
    ...(hasAuthor ? ['set `self_approval: true`'] : []),
    ...(hasContributor ? ['set `contributors_may_approve: true`'] : []),
  ];
}

function shortage(need: string, { able, excluded }: Candidates, next: string): Finding {
  const can = able.length > 0 ? `only ${listOf(able, 5)} can approve` : 'nobody can approve';
  const reason = [`There are too few Brains: ${need}, and ${can}.`, ...excluded.slice(0, 5)].join(' ');
  return { status: 'waiting', code: 'too_few_brains', reason, next };
}

/** Only what is certain. */
export function shortagesOf(snapshot: PullSnapshot, authority: Authority): Finding[] {
  // Any admin's approval clears that.
  if (changesOnlyOwnFiles(snapshot)) return [];
  const { approvals } = authority.ruling;
  const all = candidatesAmong(snapshot, brainNames(snapshot));
  if (all && all.able.length < approvals) {
    const others = [
      ...(all.able.length > 0 ? lowering(snapshot, authority) : []),
      ...(all.able.length + 1 === approvals ? ownWork(all) : []),
    ];
    return [shortage(`this change needs ${count(approvals, 'approval')}`, all, waysOut(snapshot, '`brains`', others))];
  }
  return requiredGroups(snapshot).flatMap(({ brains, paths, rule, appoints }) => {
    const own = appoints ? candidatesAmong(snapshot, brains) : brainsAmong(snapshot, brains);
    if (own?.able.length !== 0) return [];
    if (rule) {
      const need = `the rule \`${rule}\` needs the approval of ${listOf(brains, 5, 'or')}`;
      return [shortage(need, own, waysOut(snapshot, 'both that rule and `brains`', ownWork(own)))];
    }
    const need = `a change to ${listOf(paths)} needs one of its floor's own`;
    return [shortage(need, own, waysOut(snapshot, "that floor's `brains`", ownWork(own)))];
  });
}

/** A sentence for where the Brains cannot be counted, once what people did suggests that they may be too few. */
export function shortageHint(snapshot: PullSnapshot, authority: Authority): string {
  const { acts, approvers } = authority;
  const tried = ownWork({
    hasAuthor: acts.some(({ refusal }) => refusal?.ownWork),
    hasContributor: acts.some(({ refusal }) => refusal?.code === 'contributor'),
  });
  const isKnown = candidatesAmong(snapshot, brainNames(snapshot)) !== null;
  if (isKnown || changesOnlyOwnFiles(snapshot) || (approvers.length === 0 && tried.length === 0)) return '';
  const others = [...lowering(snapshot, authority), ...tried];
  return ` Is there nobody else? ${waysOut(snapshot, '`brains`', others)}`;
}
