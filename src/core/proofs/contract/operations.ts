import {
  type Clause,
  type Contract,
  OPERATIONS,
  type Operation,
  type PathClause,
  type Use,
} from '../../model/contract.ts';
import { baseName } from '../../model/files.ts';
import type { Policy } from '../../model/policy.ts';
import { expandedMatcher, expandGlob, type Matcher } from '../../text/glob.ts';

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

/** Without empty names and `.`, so that `./` is the whole repository rather than nothing. */
export function patternsOf(paths: readonly string[]): string[] {
  const tidy = (pattern: string): string =>
    pattern
      .split('/')
      .filter((name) => name && name !== '.')
      .join('/');
  return paths.flatMap(expandGlob).map((pattern) => tidy(pattern) || '**');
}

/** A plain name also stands for the folder of that name. What bans ignores letter case, and what allows does not. */
export function matcherOfPatterns(patterns: readonly string[], use: Use): Matcher {
  const withFolders = patterns.flatMap((each) => (/[*?]/.test(baseName(each)) ? [each] : [each, `${each}/**`]));
  return expandedMatcher(withFolders, { literalBrackets: true, ignoreCase: use === 'ban' });
}

export function pathMatcher(paths: readonly string[], use: Use): Matcher {
  return matcherOfPatterns(patternsOf(paths), use);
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
  const covers = ({ operations, paths }: Pick<Ban, 'operations' | 'paths'>, use: Use): boolean =>
    operations.includes(operation) && pathMatcher(paths, use)(path);
  const ban = bansOf(contract, policy).find((each) => covers(each, 'ban'));
  if (ban) return { kind: ban.kind === 'stop_condition' ? ban.kind : 'forbidden', clause: ban };
  const clause = contract.allowed.find((each) => covers(each, 'allow'));
  if (clause) return { kind: 'allowed', clause };
  return { kind: 'not_listed', prose: contract.allowed.some(({ paths }) => paths.length === 0) };
}
