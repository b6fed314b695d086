import type { Finding } from '../model/gate.ts';
import type { PullFacts } from '../model/pull.ts';
import { waiting } from './checks.ts';

function whyAwaited({ awaitedWorkflow, checkedHeads = [], earlierHeads }: PullFacts): string | null {
  if (awaitedWorkflow !== undefined) return `the workflow \`${awaitedWorkflow}\` runs on such a change`;
  const same = checkedHeads.find((head) => earlierHeads[head]?.differences.length === 0);
  return same ? `it ran on ${same.slice(0, 12)}, which held the same change` : null;
}

/** A wait, if CI is known to be coming and has not reported. */
export function awaitedCiFindings(pull: PullFacts): Finding[] {
  const why = whyAwaited(pull);
  if (!why) return [];
  const next =
    'Wait for it. If it never starts, resolve any merge conflict, then push another commit without `[skip ci]`, ' +
    'or close and reopen the pull request. If it cannot run here, a Brain can comment `/warrant waive checks REASON`.';
  return waiting('check_not_started', `CI has not started on the head commit, though ${why}.`, next);
}
