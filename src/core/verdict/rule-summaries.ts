import type { RuleSummary } from '../../generated/verdict.ts';
import { matchedRules } from '../approvals/rules.ts';
import { originOf } from '../model/policy.ts';
import { asList, checksOfRule, type PolicyRule } from '../model/rule.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { quoted } from '../proofs/checks.ts';
import { count, listOf } from '../text/words.ts';

/** What a rule asks for, each as an object of "needs". */
export function demandsOf(rule: PolicyRule): string[] {
  const { mode, approvals, brains, checks } = rule.then;
  return [
    mode && `at least ${mode}`,
    approvals && count(approvals, 'approval'),
    brains && `the approval of ${listOf(asList(brains), 5, 'or')}`,
    checks && `${quoted(checksOfRule(rule))} to succeed`,
  ].filter((demand) => typeof demand === 'string');
}

export function ruleSummaries(snapshot: Snapshot): RuleSummary[] {
  return matchedRules(snapshot).map(({ rule, index, reasons, unknown }) => {
    const origin = originOf(snapshot.policy, ['rules', index]);
    return {
      name: rule.name,
      status: unknown.length > 0 ? 'unknown' : 'fired',
      reasons,
      ...(unknown.length > 0 && { unknown }),
      needs: demandsOf(rule),
      ...(rule.then.note && { note: rule.then.note }),
      ...(origin && { path: origin.path, line: origin.line }),
    };
  });
}
