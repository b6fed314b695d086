import { type Finding, type Gate, type GateInput, type GateOutcome, notRequired } from '../model/gate.ts';
import type { Policy } from '../model/policy.ts';
import { changedPaths } from '../model/snapshot.ts';
import { pathMatcher } from '../text/paths.ts';
import { asCode, count, listOf } from '../text/words.ts';

function judge({ snapshot }: GateInput): GateOutcome {
  const changed = changedPaths(snapshot);
  const triggered = snapshot.policy.paired
    .map((rule) => ({ rule, paths: changed.filter(pathMatcher(rule.when)) }))
    .filter(({ paths }) => paths.length > 0);
  if (triggered.length === 0) return notRequired('no paired path changed');
  const findings = triggered
    .filter(({ rule }) => !changed.some(pathMatcher(rule.also)))
    .map(({ rule, paths }): Finding => {
      const partners = listOf(
        rule.also.map((glob) => `\`${glob}\``),
        5,
        'or',
      );
      const reason = `${listOf(paths)} changed, and nothing in ${partners} did.`;
      const next = `Make the matching change in ${partners}, or ask a Brain to waive \`paired\`.`;
      return { status: 'fail', code: 'pair_missing', paths, reason, next };
    });
  return {
    because: `${triggered.length - findings.length} of ${count(triggered.length, 'pair')} changed together`,
    findings,
  };
}

export const paired: Gate = {
  id: 'paired',
  about: "Where the policy's `paired` ties some paths to others, such as an API and its docs, both change together.",
  field: 'contract.invariants',
  butler: ['after'],
  briefing: (policy: Policy): string | null =>
    policy.paired.map(({ when, also }) => `A change to ${asCode(when)} needs one to ${asCode(also)}.`).join(' ') ||
    null,
  judge,
};
