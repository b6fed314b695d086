import { howToApprove } from '../approvals/approval-state.ts';
import { comparisonLink } from '../approvals/binding.ts';
import { isAmong } from '../approvals/people.ts';
import { approvalsByRules, requiredGroups } from '../approvals/rules.ts';
import { shortageHint, shortagesOf } from '../approvals/shortage.ts';
import type { Act, Authority } from '../model/authority.ts';
import type { Finding, Gate, GateInput, GateOutcome } from '../model/gate.ts';
import type { ModeRules } from '../model/mode.ts';
import type { Policy } from '../model/policy.ts';
import type { PullFacts } from '../model/pull.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { count, listOf, sameName, unique } from '../text/words.ts';

const MOST_EXPLAINED = 5;

function inWords(brain: string): string {
  return brain.replace(/^role:(\w+)$/, 'anyone with $1 access');
}

function cannotVerify(login: string, why: string): Finding {
  const next = 'Give the token that permission, or name the Brains by login in the policy.';
  return {
    status: 'fail',
    code: 'cannot_verify',
    reason: `Warrant cannot verify whether ${login} is a Brain: ${why}.`,
    next,
  };
}

function explainRefusal(pull: PullFacts, { event, via, refusal }: Act): Finding[] {
  if (!refusal) return [];
  const { login } = event.actor;
  if (refusal.code === 'cannot_verify') return [cannotVerify(login, refusal.why)];
  const { since } = refusal;
  const who = refusal.code === 'contributor' ? 'A Brain who pushed no content to it' : 'A Brain';
  return [
    {
      status: 'waiting',
      code: `approval_${refusal.code}`,
      paths: since?.paths,
      reason: `The ${via} by ${login} does not count: ${refusal.why}.`,
      next: since ? 'Read what changed since, then approve again.' : `${who} must approve the change as it is now.`,
      link: since?.paths.length ? comparisonLink(pull, since.head) : undefined,
    },
  ];
}

/** Why the latest attempt of each person who has not approved does not count. */
function refusals(pull: PullFacts, { acts, approvers, objectors, ownerActs }: Authority, named: string[]): Finding[] {
  // That an objector's own request for changes withdrew their approval needs no saying.
  const needsNoWord = ({ event: { actor }, refusal }: Act): boolean =>
    approvers.includes(actor.login) ||
    (refusal?.code === 'withdrawn' && objectors.some(({ login }) => login === actor.login));
  const attempts = acts.filter((act) => act.kind === 'merge' && !needsNoWord(act));
  // A review by somebody who is no Brain is an opinion. Their label or command is explained until things move on.
  const isByBrain = (act: Act): boolean => act.refusal?.code !== 'not_a_brain';
  // Somebody whom a rule names has reason to think that their review counts.
  const isNamed = ({ event }: Act): boolean => isAmong(pull, event.actor.login, named) === true;
  const movedAt = Math.max(acts.findLast(isByBrain)?.event.at ?? 0, pull.pushes.at(-1)?.at ?? 0);
  const isAsOwner = ({ event }: Act): boolean => ownerActs.some((own) => own.event === event && !own.refusal);
  const meant = attempts.filter(
    (act) => isByBrain(act) || isNamed(act) || (act.via !== 'review' && act.event.at >= movedAt && !isAsOwner(act)),
  );
  const latest = new Map(meant.map((act) => [act.event.actor.login, act]));
  return [...latest.values()].slice(-MOST_EXPLAINED).flatMap((act) => explainRefusal(pull, act));
}

function ask(snapshot: Snapshot, code: string, reason: string, labelIsOn: boolean): Finding {
  const { how, command } = howToApprove(snapshot, 'merge');
  // A label can be applied only once, so a further Brain needs another way.
  const way = labelIsOn && command === '/warrant approve' ? 'submit an approving review, or comment' : how;
  return { status: 'waiting', code, reason, next: `Read the change and ${way}.`, command };
}

function whatIsMissing(snapshot: Snapshot, pull: PullFacts, authority: Authority): Finding[] {
  const { acts, approvers, ruling, rescuedBy } = authority;
  const label = snapshot.policy.labels.approved;
  const labelled = pull.labels.some((name) => sameName(name, label));
  const missing: Finding[] = [];
  if (!rescuedBy && approvers.length < ruling.approvals) {
    const sofar = approvers.length > 0 ? ` So far ${listOf(approvers)} approved it.` : '';
    const who = listOf(snapshot.policy.brains.map(inWords), 5, 'or');
    const barred = unique(
      acts.flatMap(({ event, refusal }) => (refusal?.code === 'contributor' ? event.actor.login : [])),
    );
    const but = barred.length > 0 ? `, other than ${listOf(barred, 5)}` : '';
    const reason = `It needs ${count(ruling.approvals, 'approval', 'approvals by different people')}, from ${who}${but}.${sofar}${shortageHint({ ...snapshot, pull }, authority)}`;
    missing.push(ask(snapshot, 'approval_needed', reason, labelled || approvers.length > 0));
  }
  for (const { brains, paths, rule } of rescuedBy ? [] : requiredGroups(snapshot)) {
    const answers = approvers.map((login) => ({ login, answer: isAmong(pull, login, brains) }));
    if (answers.some(({ answer }) => answer === true)) continue;
    const reason = `${rule ? `The rule \`${rule}\`` : `A change to ${listOf(paths)}`} needs the approval of ${listOf(brains, 5, 'or')}.`;
    const code = rule ? 'rule_brain_needed' : 'floor_brain_needed';
    missing.push({ ...ask(snapshot, code, reason, labelled || approvers.length > 0), paths });
    for (const { login, answer } of answers) if (typeof answer === 'string') missing.push(cannotVerify(login, answer));
  }
  const named = requiredGroups(snapshot).flatMap(({ brains, appoints }) => (appoints ? [] : brains));
  if (missing.length > 0)
    return [...shortagesOf({ ...snapshot, pull }, authority), ...refusals(pull, authority, named), ...missing];
  const reason = `The change is approved, but the label \`${label}\` is not on the pull request.`;
  return labelled ? [] : [{ status: 'waiting', code: 'label_missing', reason, next: 'Apply the label.' }];
}

/** Once the author has answered, only the objector or another Brain can move things on. */
function objectionFindings({ policy }: Snapshot, objectors: Authority['objectors']): Finding[] {
  const signed = policy.require_signature ? ', followed by their signed approval' : '';
  const finding = { status: 'fail', code: 'changes_requested' } as const;
  const open = objectors
    .filter(({ answered }) => !answered)
    .map(
      ({ login }): Finding => ({
        ...finding,
        owner: 'maid',
        reason: `${login} requested changes.`,
        next: `Make the changes and ask for a new review. Only that review, or a dismissal by a Brain, lifts this${signed}.`,
      }),
    );
  const who = listOf(
    objectors.filter(({ answered }) => answered).map(({ login }) => login),
    5,
  );
  if (!who) return open;
  const reason = `${who} requested changes, and the change has been revised since.`;
  const next = `${who} must review again. Only their approving review, or a dismissal by a Brain, lifts this${signed}.`;
  return [...open, { ...finding, owner: 'brain', reason, next }];
}

function judge({ snapshot, authority, rules }: GateInput): GateOutcome {
  if (!authority || !snapshot.pull) {
    const approvals = Math.max(rules.approvals, approvalsByRules(snapshot));
    const reason = `The merge needs the approval of ${count(approvals, 'Brain', 'different Brains')}, which is given on GitHub.`;
    return {
      because: 'a Brain approves on the pull request',
      findings: [ask(snapshot, 'approval_needed', reason, false)],
    };
  }
  const { approvers, ruling, objectors, unverified, rescuedBy } = authority;
  const findings = [
    ...objectionFindings(snapshot, objectors),
    ...unverified.map(({ login, why }) => cannotVerify(login, why)),
    ...whatIsMissing(snapshot, snapshot.pull, authority),
  ];
  const tally = `${approvers.length} of ${count(ruling.approvals, 'Brain')} approved`;
  const approved = rescuedBy ? `${rescuedBy}, an admin, approved` : `${listOf(approvers)} approved`;
  return { because: findings.length > 0 ? tally : `${approved} this change`, findings };
}

export const mergeApproval: Gate = {
  id: 'merge_approval',
  code: 'C-4',
  about:
    'Enough different Brains approved exactly this change, by the approval label, `/warrant approve` or an approving ' +
    'review. An approval survives a clean rebase, a squash and "Update branch"; any other difference voids it.',
  field: 'warrant_required.authority_required',
  owner: 'brain',
  needsGitHub: true,
  waivable: 'never',
  briefing: (_policy: Policy, { approvals }: ModeRules): string =>
    `The finished change is approved by ${count(approvals, 'Brain')}.`,
  judge,
};
