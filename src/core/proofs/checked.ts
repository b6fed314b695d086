// The level `checked` of acceptance: something other than the author's word shows that the change works.
import { FILES_ONLY, type Finding } from '../model/gate.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { countedChecks } from './checks.ts';

/** What shows it, as a clause, or what is waited for. A recorded run that passed needs no check. */
export function successfulCheck(snapshot: Snapshot): { because: string; findings: Finding[] } {
  if (snapshot.gates === 'files') return { because: `CI is left out, since ${FILES_ONLY}`, findings: [] };
  const checks = countedChecks(snapshot);
  if (checks?.some(({ state }) => state === 'success')) return { because: 'a check succeeded', findings: [] };
  const isUnderWay = !snapshot.pull || checks?.some(({ state }) => state !== 'skipped');
  const next = isUnderWay
    ? 'Let CI finish on the pull request; the verdict follows by itself.'
    : 'Wait for CI. If none runs on this change, add one, or ask a Brain for `/warrant waive acceptance <reason>`.';
  const reason = 'This mode needs a check that succeeded on the head commit, and none is known yet.';
  return { because: 'no check has succeeded', findings: [{ status: 'waiting', code: 'check_needed', reason, next }] };
}
