import type { Problem } from '../../core/model/problem.ts';
import type { RunObstruction } from '../../generated/run-result.ts';

export type { RunObstruction };

interface OwnFinding {
  code: string;
  /** A finding that is the Brain's ends the loop, since another attempt cannot clear it. */
  owner: RunObstruction['owner'];
  field: string;
  paths?: string[];
  reason: string;
  next: string;
}

/** Something that the Butler saw for itself, in the shape of a gate's obstruction. */
export function obstruction({ code, owner, field, paths = [], reason, next }: OwnFinding): RunObstruction {
  return {
    gate: 'butler',
    code,
    owner,
    status: 'fail',
    paths,
    reason,
    affected_contract_field: field,
    next_needed_decision: next,
  };
}

export function obstructionFrom(problem: Problem, kind: Pick<OwnFinding, 'code' | 'owner' | 'field'>): RunObstruction {
  return obstruction({ ...kind, paths: problem.path ? [problem.path] : [], reason: problem.cause, next: problem.fix });
}

export function interruption(): RunObstruction {
  const next = 'Look at the work so far, or start the run again.';
  return obstruction({ code: 'interrupted', owner: 'brain', field: 'actor', reason: 'The run was interrupted.', next });
}
