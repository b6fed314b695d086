import type { PathClause } from '../../core/model/contract.ts';
import { allNames } from '../../core/model/files.ts';
import { WarrantError } from '../../core/model/problem.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { type ScopeEntry, storedValue, type Task } from '../../core/model/task.ts';
import { overGlobBudget } from '../../core/text/glob-budget.ts';
import type { PathPattern, PathUse } from '../../core/text/paths.ts';

/** The tasks' globs add up, and so does the time that matching them takes. */
export function refuseTooManyGlobs(tasks: Task[], { files }: ChangeSource): void {
  const globs = tasks.flatMap(({ scope, contract }) => {
    const { allowed = [], forbidden = [], invariants = [], stopConditions = [] } = storedValue(contract) ?? {};
    const listed = (use: PathUse, entries: ScopeEntry[] = [], ...clauses: PathClause[][]): PathPattern[] => [
      ...entries.map(({ pattern }) => ({ glob: pattern, use })),
      ...clauses.flat().flatMap(({ paths }) => paths.map((glob) => ({ glob, use }))),
    ];
    const banned = listed('ban', scope?.deny, forbidden, invariants, stopConditions);
    return [...listed('allow', scope?.allow, allowed), ...banned];
  });
  const excess = overGlobBudget(globs, allNames(files).join('').length);
  if (!excess) return;
  const cause = `The tasks of the change list too many globs. ${excess.cause}`;
  throw new WarrantError({ cause, fix: 'List folders instead, or split the change into several pull requests.' });
}
