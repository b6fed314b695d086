import type { NamedCheck } from '../../generated/policy.ts';
import { firedRules } from '../approvals/rules.ts';
import { type Finding, findingOf, type Gate, type GateInput, type GateOutcome, notRequired } from '../model/gate.ts';
import { isUnderLock } from '../model/locks.ts';
import type { ModeRules } from '../model/mode.ts';
import type { Policy } from '../model/policy.ts';
import type { CheckFacts, PullFacts } from '../model/pull.ts';
import { checksOfRule } from '../model/rule.ts';
import { changedPaths, type Snapshot } from '../model/snapshot.ts';
import { awaitedCiFindings } from '../proofs/awaited-ci.ts';
import {
  anyCheckFindings,
  countedChecks,
  namedCheckFindings,
  quoted,
  runsOfNamed,
  unfinishedFindings,
  waiting,
} from '../proofs/checks.ts';
import { pathMatcher } from '../text/paths.ts';
import { asCode, count } from '../text/words.ts';

function briefing({ checks: named }: Policy, { gates }: ModeRules): string | null {
  const listed = named.map(({ name, paths }) => `\`${name}\`${paths ? ` (for ${asCode(paths)})` : ''}`);
  if (named.length > 0)
    return `These succeed in CI: ${listed.join(', ')}.${gates.checks === 'all' ? ' No other check fails.' : ''}`;
  if (gates.checks === 'all') return 'CI finishes, and no check fails.';
  return gates.checks === 'if_named' ? null : 'At least one CI check succeeds, and none fails.';
}

function namedFor(snapshot: Snapshot): NamedCheck[] {
  return snapshot.policy.checks.filter(({ paths }) => !paths || changedPaths(snapshot).some(pathMatcher(paths)));
}

function unknownOutcome({ pull }: Snapshot, named: NamedCheck[]): GateOutcome {
  if (pull) {
    const problem = {
      cause: "The token cannot read the head commit's checks.",
      fix: 'Give it `checks: read` and `statuses: read`.',
    };
    return { because: 'the checks cannot be read', findings: [findingOf(problem, 'checks_unreadable', 'brain')] };
  }
  const reason = `${named.length > 0 ? quoted(named) : 'CI'} must succeed on GitHub, which was not asked.`;
  return {
    because: 'checks run on GitHub',
    findings: waiting('checks_unknown', reason, 'Push, and let the checks run on the pull request.'),
  };
}

/** What `all` asks beyond the named checks. */
function otherFindings(pull: PullFacts, named: NamedCheck[], counted: CheckFacts[]): Finding[] {
  const judged = new Set(named.flatMap((check) => runsOfNamed(check, counted)));
  const unfinished = unfinishedFindings(counted.filter((check) => !judged.has(check)));
  // A named check that is missing already says that CI has not started.
  const isSaid = named.some((check) => runsOfNamed(check, counted).length === 0);
  return [...unfinished, ...(isSaid ? [] : awaitedCiFindings(pull))];
}

function becauseOf(findings: Finding[], succeeded: string | null): string {
  if (findings.some(({ status }) => status === 'fail')) return 'a check has not succeeded';
  if (findings.length > 0) return 'a check has yet to succeed';
  return succeeded ? `${succeeded} succeeded` : 'no check ran on this change';
}

/** Judged apart from the mode's demand, since naming a check there would lift "any check must pass". */
function ruleFindings({ snapshot }: GateInput): Finding[] {
  const checks = snapshot.pull?.checks;
  return firedRules(snapshot).flatMap((rule) => {
    const named = checksOfRule(rule);
    if (named.length === 0) return [];
    const found = checks
      ? named.flatMap((check) => namedCheckFindings(check, checks))
      : unknownOutcome(snapshot, named).findings;
    return (found ?? []).map((finding) => ({
      ...finding,
      reason: `The rule \`${rule.name}\` needs ${quoted(named)}. ${finding.reason}`,
    }));
  });
}

/** Under `true`, naming a check lifts "none may fail". A child whose parent has locked the gate cannot lift it. */
function needsAnyCheck({ snapshot: { policy }, mode, rules, stage }: GateInput, named: NamedCheck[]): boolean {
  const cell = ['modes', mode, 'gates', 'checks'];
  const onlyAdds = (check: NamedCheck): boolean => isUnderLock(policy, cell, ['checks', policy.checks.indexOf(check)]);
  return named.length === 0 || (rules.gates.checks === true && stage !== 'plan' && named.every(onlyAdds));
}

function judge(input: GateInput): GateOutcome {
  const { snapshot, rules, stage } = input;
  const [named, all] = [namedFor(snapshot), rules.gates.checks === 'all'];
  const { pull } = snapshot;
  if (named.length === 0 && !all && (stage === 'plan' || rules.gates.checks === 'if_named')) {
    // Where one of these has not succeeded, its finding speaks instead.
    const ofRules = firedRules(snapshot).flatMap(checksOfRule);
    return ofRules.length > 0
      ? { because: `${quoted(ofRules)} succeeded` }
      : notRequired('the policy names no check for this change');
  }
  const checks = all ? countedChecks(snapshot) : pull?.checks;
  if (!pull || !checks) return unknownOutcome(snapshot, named);
  const found = [
    ...named.flatMap((check) => namedCheckFindings(check, checks)),
    ...(all ? otherFindings(pull, named, checks) : needsAnyCheck(input, named) ? anyCheckFindings(checks) : []),
  ];
  // One workflow run can hold up several named checks.
  const findings = [...new Map(found.map((finding) => [finding.reason, finding])).values()];
  const passed = checks.filter(({ state }) => state === 'success').length;
  const succeeded = named.length > 0 && !all ? quoted(named) : passed > 0 ? count(passed, 'check') : null;
  return { because: becauseOf(findings, succeeded), findings };
}

export const checks: Gate = {
  id: 'checks',
  code: 'L-0',
  about:
    'Each check that the policy names succeeded on the head commit and came from the named app. With `all`, no ' +
    'other check has failed, is running or waits to start, apart from those in `ignore_checks`. With `true` and ' +
    'none named, one must succeed and none may fail or be running.',
  field: 'warrant_required.evidence_required',
  owner: 'ci',
  needsGitHub: true,
  settings: ['if_named', 'all'],
  // `all` passes where there is no check, and `true` overlooks those that are not named.
  strictness: [
    ['if_named', 'all'],
    ['if_named', true],
  ],
  waivable: 'by_name',
  briefing,
  judge,
  inAnyMode: ruleFindings,
};
