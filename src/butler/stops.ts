import { bansOf, pathMatcher } from '../gates/contract/operations.ts';
import { type ChangedFile, namesOf } from '../model/files.ts';
import { storedValue, type Task } from '../model/task.ts';
import { shorten } from '../text/words.ts';
import { stopCondition } from './access.ts';
import type { Intake } from './intake.ts';
import { obstruction, obstructionFrom, type RunObstruction } from './obstruction.ts';

const MOST_RAISED = 20;

export function stopConditionsMet({ task, policy }: Intake, code: ChangedFile[]): RunObstruction[] {
  const contract = storedValue(task.contract);
  const conditions = contract ? bansOf(contract, policy).filter(({ kind }) => kind === 'stop_condition') : [];
  return conditions.flatMap((condition) => {
    const paths = code.flatMap(namesOf).filter(pathMatcher(condition.paths, 'ban'));
    return paths.length > 0 ? [stopCondition(condition, paths)] : [];
  });
}

/** What the Maid's own result.json asks of the Brain. A file that cannot be read might hide such a question. */
export function raisedObstructions({ result }: Task): RunObstruction[] {
  if (result.state === 'missing') return [];
  if (result.state === 'invalid') {
    const kind = { code: 'result_invalid', owner: 'maid', field: 'obstruction_handling' } as const;
    return result.problems.map((problem) => obstructionFrom(problem, kind));
  }
  const open = result.value.obstructions.filter(({ resolved }) => !resolved).slice(0, MOST_RAISED);
  return open.map(({ reason, affectedField, nextDecision }) =>
    obstruction({
      code: 'raised_by_maid',
      owner: 'brain',
      field: shorten(affectedField ?? 'obstruction_handling', 200),
      paths: [result.path],
      reason: `The Maid raised an obstruction: ${shorten(reason ?? 'it gave no reason.', 1000)}`,
      next: shorten(nextDecision ?? 'Read its output, and decide how to go on.', 1000),
    }),
  );
}
