import type { Clause, Contract } from '../../model/contract.ts';
import type { Finding, GateInput } from '../../model/gate.ts';
import type { TaskInChange } from '../../model/snapshot.ts';
import type { ClauseSummary } from '../../model/verdict.ts';
import { shorten } from '../../text/words.ts';

/** One task's contract, and the change that it is held against. */
export interface ContractInput extends GateInput, TaskInChange {
  contract: Contract;
}

export interface ClauseResult extends ClauseSummary {
  findings: Finding[];
}

/** A finding that belongs to a clause. It is the Maid's move and points at the clause, unless it says otherwise. */
export type ClauseFinding = Omit<Finding, 'status'> & Partial<Pick<Finding, 'status'>>;

export const AMEND = 'amend the contract and have the plan approved again';

export function quote(text: string): string {
  return `"${shorten(text, 160)}"`;
}

function judged({ field, text }: Clause, status: ClauseResult['status'], because: string): ClauseResult {
  return { field, text: shorten(text, 500), status, because, findings: [] };
}

export function held(clause: Clause, because: string): ClauseResult {
  return judged(clause, 'held', because);
}

export function forBrain(clause: Clause, because: string = 'it is prose'): ClauseResult {
  return judged(clause, 'for_brain', because);
}

export function withFaults(
  { task }: ContractInput,
  clause: Clause,
  result: ClauseResult,
  faults: ClauseFinding[],
): ClauseResult {
  const findings = faults.map(
    (fault): Finding => ({
      status: 'fail',
      ...(fault.paths ? {} : { paths: [task.contract.path], line: clause.line }),
      ...fault,
      field: clause.field,
    }),
  );
  return { ...result, findings };
}

/** Breached, or waiting if that is all that the faults do. */
export function unmet(it: ContractInput, clause: Clause, because: string, ...faults: ClauseFinding[]): ClauseResult {
  const waits = faults.every(({ status }) => status === 'waiting');
  return withFaults(it, clause, judged(clause, waits ? 'waiting' : 'breached', because), faults);
}

/** Left for the Brain, with a note that draws the eye to it. */
export function noted(it: ContractInput, clause: Clause, because: string, note: ClauseFinding): ClauseResult {
  return withFaults(it, clause, forBrain(clause, because), [{ status: 'note', owner: 'brain', ...note }]);
}

export function isMet({ status }: ClauseResult): boolean {
  return status === 'held' || status === 'for_brain';
}

/** A key that holds a list, as a clause of its own. */
export function wholeList(field: string, items: Clause[], fallback: Clause): Clause {
  return { field, text: items.map(({ text }) => text).join('; ') || 'none', line: (items[0] ?? fallback).line };
}
