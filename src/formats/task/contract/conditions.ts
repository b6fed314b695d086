import type { Contract } from '../../../core/model/contract.ts';
import type { Stored } from '../../../core/model/task.ts';
import { type StatedCriterion, splitId } from '../plan/criteria.ts';

/** The contract's acceptance conditions, to be merged with the criteria of the other plan documents. */
export function statedConditions(contract: Stored<Contract>): StatedCriterion[] {
  if (contract.state !== 'valid') return [];
  return contract.value.acceptanceConditions.map(({ text, line }) => ({ ...splitId(text), path: contract.path, line }));
}
