import type { NamedCheck } from '../../generated/policy.ts';
import { findingOf, type Gate, type GateInput, type GateOutcome, notRequired } from '../model/gate.ts';
import type { ModeRules } from '../model/mode.ts';
import type { Policy } from '../model/policy.ts';
import { changedPaths, type Snapshot } from '../model/snapshot.ts';
import { anyCheckFindings, namedCheckFindings, quoted, waiting } from '../proofs/checks.ts';
import { pathMatcher } from '../text/paths.ts';
import { asCode, count } from '../text/words.ts';

function briefing({ checks: named }: Policy, rules: ModeRules): string | null {
  if (named.length === 0)
    return rules.gates.checks === 'if_named' ? null : 'At least one CI check succeeds, and none fails.';
  const listed = named.map(({ name, paths }) => `\`${name}\`${paths ? ` (for ${asCode(paths)})` : ''}`);
  return `These succeed in CI: ${listed.join(', ')}.`;
}

function namedFor(snapshot: Snapshot): NamedCheck[] {
  return snapshot.policy.checks.filter(({ paths }) => !paths || changedPaths(snapshot).some(pathMatcher(paths)));
}

function judge({ snapshot, rules, stage }: GateInput): GateOutcome {
  const named = namedFor(snapshot);
  if (named.length === 0 && (stage === 'plan' || rules.gates.checks === 'if_named'))
    return notRequired('the policy names no check for this change');
  const checks = snapshot.pull?.checks;
  if (checks === null) {
    const problem = {
      cause: "The token cannot read the head commit's checks.",
      fix: 'Give it `checks: read` and `statuses: read`.',
    };
    return { because: 'the checks cannot be read', findings: [findingOf(problem, 'checks_unreadable', 'brain')] };
  }
  if (!checks) {
    const reason = `${named.length > 0 ? quoted(named) : 'CI'} must succeed on GitHub, which was not asked.`;
    return {
      because: 'checks run on GitHub',
      findings: waiting('checks_unknown', reason, 'Push, and let the checks run on the pull request.'),
    };
  }
  const findings =
    named.length > 0 ? named.flatMap((check) => namedCheckFindings(check, checks)) : anyCheckFindings(checks);
  const succeeded =
    named.length > 0 ? quoted(named) : count(checks.filter(({ state }) => state === 'success').length, 'check');
  const failed = findings.some(({ status }) => status === 'fail');
  return {
    because:
      findings.length === 0 ? `${succeeded} succeeded` : `a check has ${failed ? 'not succeeded' : 'yet to succeed'}`,
    findings,
  };
}

export const checks: Gate = {
  id: 'checks',
  code: 'L-0',
  about:
    'Each check that the policy names succeeded on the head commit and came from the named app. Where the mode ' +
    'needs checks and none is named, one must succeed and none may fail or be running.',
  field: 'warrant_required.evidence_required',
  owner: 'ci',
  needsGitHub: true,
  settings: ['if_named', 'all'],
  waivable: 'by_name',
  briefing,
  judge,
};
