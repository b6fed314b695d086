import { type Clause, type Contract, OPERATIONS, type Operation, type PathClause } from '../../model/contract.ts';
import type { Policy } from '../../model/policy.ts';
import { type PathUse, pathMatcher } from '../../text/paths.ts';

export type OperationAnswer =
  | { kind: 'allowed' | 'forbidden' | 'stop_condition'; clause: Clause }
  /** `prose` says that an allowed operation in words may cover it, which only a Brain can tell. */
  | { kind: 'not_listed'; prose: boolean };

/** A clause that keeps some operations away from some paths. */
export interface Ban extends PathClause {
  kind: 'forbidden' | 'invariant' | 'canonical' | 'stop_condition';
  operations: readonly Operation[];
  unsure?: boolean;
}

export function bansOf(contract: Contract, policy: Pick<Policy, 'canonical'>): Ban[] {
  const { forbidden, invariants, stopConditions, canonicalWriteAllowed } = contract;
  const canonical = canonicalWriteAllowed.value ? [] : [{ ...canonicalWriteAllowed, paths: policy.canonical }];
  const banned = (kind: Ban['kind'], clauses: PathClause[]): Ban[] =>
    clauses.filter(({ paths }) => paths.length > 0).map((clause) => ({ operations: OPERATIONS, ...clause, kind }));
  return [
    ...banned('stop_condition', stopConditions),
    ...banned('forbidden', forbidden),
    ...banned('invariant', invariants),
    ...banned('canonical', canonical),
  ];
}

/** What the contract says to one operation on a path that is not a task record. Ask about a rename for both names. */
export function operationAnswer(
  contract: Contract,
  policy: Pick<Policy, 'canonical'>,
  { operation, path }: { operation: Operation; path: string },
): OperationAnswer {
  if (contract.role.value !== 'Executor') return { kind: 'forbidden', clause: contract.role };
  const covers = ({ operations, paths }: Pick<Ban, 'operations' | 'paths'>, use: PathUse): boolean =>
    operations.includes(operation) && pathMatcher(paths, use)(path);
  const ban = bansOf(contract, policy).find((each) => covers(each, 'ban'));
  if (ban) return { kind: ban.kind === 'stop_condition' ? ban.kind : 'forbidden', clause: ban };
  const clause = contract.allowed.find((each) => covers(each, 'allow'));
  if (clause) return { kind: 'allowed', clause };
  return { kind: 'not_listed', prose: contract.allowed.some(({ paths }) => paths.length === 0) };
}
