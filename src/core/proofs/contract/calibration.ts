import { SEVERITY_FLOORS } from '../../model/contract.ts';
import { isAbove } from '../../model/mode.ts';
import { type ClauseResult, type ContractInput, forBrain, held } from './clause-result.ts';

function judgeSeverity({ contract: { severity }, mode }: ContractInput): ClauseResult {
  if (!severity.value) return forBrain(severity, 'none is given, so size and paths set the mode');
  const floor = SEVERITY_FLOORS[severity.value];
  return isAbove(floor, mode)
    ? forBrain(severity, `it asks for ${floor}, and a Brain set the mode to ${mode}`)
    : held(severity, `the mode is at least ${floor}`);
}

/** What the contract says about the change as a whole. Acceptance conditions are criteria, where those are gated. */
export function judgeCalibration(it: ContractInput): ClauseResult[] {
  const { currentState, desiredState, target, rollback, acceptanceConditions } = it.contract;
  const ungated = it.rules.gates.acceptance ? [] : acceptanceConditions;
  return [
    ...[currentState, desiredState, target].filter(({ text }) => text).map((clause) => forBrain(clause)),
    ...ungated.map((clause) => forBrain(clause, `${it.mode} asks for no proof of criteria`)),
    judgeSeverity(it),
    rollback.value ? forBrain(rollback) : forBrain(rollback, 'no way back is given'),
  ];
}
