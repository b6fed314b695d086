// Which of the policy's rules fire on a change, and what they ask of people.
import { loginKey } from '../model/login.ts';
import { asList, type PolicyRule } from '../model/rule.ts';
import { changedPaths, type Origin, type PullSnapshot, type Snapshot } from '../model/snapshot.ts';
import { signOfAgent } from './agents.ts';
import { floorGroups, permissionsOf, type RequiredGroup } from './people.ts';
import { matchRule, type RuleFacts, type RuleMatch } from './rule-conditions.ts';

export interface MatchedRule extends RuleMatch {
  rule: PolicyRule;
  /** Its place in `policy.rules`. */
  index: number;
}

/** A label that was taken off still counts, unless by whoever applied it or by a Brain who could approve. */
function labelsInForce(snapshot: PullSnapshot): Map<string, string> {
  const { events, labels } = snapshot.pull;
  const { mayPermit } = permissionsOf(snapshot);
  const applied = new Map<string, { by: Set<string>; how: string }>();
  for (const event of events) {
    if (!('label' in event)) continue;
    const [name, login] = [event.label.toLowerCase(), loginKey(event.actor.login)];
    const by = applied.get(name)?.by ?? new Set();
    if (event.kind === 'labeled') by.add(login);
    else if (mayPermit(event, event.at)) by.delete(login);
    else by.clear();
    const gone = event.kind === 'labeled' ? 'was renamed or deleted' : `was taken off by ${event.actor.login}`;
    applied.set(name, { by, how: `${gone}, and counts until a Brain applies and removes it` });
  }
  const standing = [...applied].filter(([, { by }]) => by.size > 0).map(([name, { how }]) => [name, how] as const);
  return new Map([...standing, ...labels.map((name) => [name.toLowerCase(), 'is on it'] as const)]);
}

/** GitHub proposes the subject of a lone commit as the title. Of several, none is likelier than another. */
function titleOf({ title, commits }: Origin): RuleFacts['title'] {
  if (title) return { text: title, noun: 'its title' };
  const [only, other] = commits;
  return only && !other ? { text: only.message.split('\n', 1).join(), noun: "its commit's subject" } : undefined;
}

const matched = new WeakMap<Snapshot, MatchedRule[]>();

function matchAll(snapshot: Snapshot): MatchedRule[] {
  const { policy, origin, pull, addedTexts } = snapshot;
  if (policy.rules.length === 0) return [];
  const facts: RuleFacts = {
    agent: signOfAgent(snapshot),
    paths: changedPaths(snapshot),
    bases: origin.bases,
    title: titleOf(origin),
    ...(pull && { author: pull.author.login, labels: labelsInForce({ ...snapshot, pull }) }),
  };
  return policy.rules.flatMap((rule, index) => {
    const match = matchRule(rule, { ...facts, adds: addedTexts?.[index] });
    return match ? { ...match, rule, index } : [];
  });
}

/** The rules that fire, and those that may: without GitHub, some conditions cannot be known. */
export function matchedRules(snapshot: Snapshot): MatchedRule[] {
  if (!matched.has(snapshot)) matched.set(snapshot, matchAll(snapshot));
  return matched.get(snapshot) as MatchedRule[];
}

export function firedRules(snapshot: Snapshot): PolicyRule[] {
  return matchedRules(snapshot).flatMap(({ rule, unknown }) => (unknown.length === 0 ? rule : []));
}

/** The most approvals that a rule asks for, whatever the mode; 0 if none asks. */
export function approvalsByRules(snapshot: Snapshot): number {
  return Math.max(0, ...firedRules(snapshot).map(({ then }) => then.approvals ?? 0));
}

export function requiredGroups(snapshot: Snapshot): RequiredGroup[] {
  const ofRules = firedRules(snapshot).flatMap(({ name, then }) =>
    then.brains ? { brains: asList(then.brains), paths: [], rule: name, appoints: false } : [],
  );
  return [...floorGroups(snapshot), ...ofRules];
}
