import type { OperationClause } from '../../model/contract.ts';
import { changedPaths, type SnapshotFile } from '../../model/snapshot.ts';
import { count, listOf, shorten } from '../../text/words.ts';
import { judgeBans } from './bans.ts';
import {
  AMEND,
  type ClauseResult,
  type ContractInput,
  forBrain,
  held,
  noted,
  quote,
  unmet,
  wholeList,
  withFaults,
} from './clause-result.ts';
import { allowedBy, codeOf } from './coverage.ts';
import { describeChanges, pathsOf } from './describe-changes.ts';

/** Prose that looks like a rule gets a note, so that nobody takes it for one. */
export function judgeProseOperation(it: ContractInput, clause: OperationClause): ClauseResult {
  const isChanged = (word: string): boolean =>
    changedPaths(it.snapshot).some((path) => path.startsWith(word) && `${path}/`[word.length] === '/');
  const meant = clause.mentions.find((word) => /[/.*\\]/.test(word) || isChanged(word));
  if (meant === undefined) return forBrain(clause);
  return noted(it, clause, 'it is prose, though it mentions a path', {
    code: 'operation_not_enforced',
    reason: `${quote(clause.text)} (\`${clause.field}\`) is read as prose, so it is not enforced for \`${shorten(meant, 100)}\`.`,
    next: 'Judge it yourself. To have it enforced, write a verb and then only paths, or give it `paths`.',
  });
}

function judgeUnlisted(it: ContractInput, unlisted: SnapshotFile[]): ClauseResult {
  const { contract, authority, snapshot } = it;
  const list = wholeList('contract.allowed_operations', contract.allowed, contract.role);
  const paths = pathsOf(unlisted);
  const prose = contract.allowed.filter((clause) => clause.paths.length === 0).map(({ text }) => quote(text));
  if (prose.length === 0) {
    return unmet(it, list, `the change ${describeChanges(unlisted)}`, {
      code: 'operation_not_allowed',
      paths,
      reason: `The change ${describeChanges(unlisted)}, which \`${list.field}\` does not allow.`,
      next: `Revert that, or ${AMEND}.`,
    });
  }
  const decided = snapshot.gates === 'files' || Boolean(authority?.approvers.length);
  return withFaults(it, list, forBrain(list, `only prose could allow ${count(unlisted.length, 'change')}`), [
    {
      status: decided ? 'note' : 'waiting',
      code: 'operation_for_brain',
      owner: 'brain',
      paths,
      reason: `The change ${describeChanges(unlisted)}, which no allowed operation with paths covers.`,
      next: `Judge whether ${listOf(prose, 3, 'or')} covers it. Approving the merge says that it does.`,
    },
  ]);
}

function judgePermission(clause: OperationClause): ClauseResult {
  if (clause.operations.length === 0) return forBrain(clause, 'it allows reading, and no change');
  const because = `it allows ${shorten(listOf(clause.paths), 200)}`;
  return clause.unsure ? forBrain(clause, `${because}, taken as a path`) : held(clause, because);
}

function judgeAllowed(it: ContractInput, code: SnapshotFile[]): ClauseResult[] {
  const { allowed } = it.contract;
  const isAllowed = allowedBy(it.contract);
  const onlyProse = allowed.length > 0 && allowed.every(({ paths }) => paths.length === 0);
  const unlisted = onlyProse ? [] : code.filter((file) => !isAllowed(file));
  return [
    ...(unlisted.length > 0 ? [judgeUnlisted(it, unlisted)] : []),
    ...allowed.map((clause) => (clause.paths.length > 0 ? judgePermission(clause) : judgeProseOperation(it, clause))),
  ];
}

function judgeRole(it: ContractInput, code: SnapshotFile[]): ClauseResult {
  const { role } = it.contract;
  if (role.value === 'Executor') return held(role, 'the Executor may change code');
  if (code.length === 0) return held(role, 'the task changes no code');
  return unmet(it, role, 'only the Executor may change code', {
    code: 'role_may_not_change_code',
    paths: pathsOf(code),
    reason: `Only the Executor may change code, \`actor.role\` is ${role.value ?? 'not given'}, and the change ${describeChanges(code)}.`,
    next: `Revert the code, or ${AMEND}.`,
  });
}

/** The clauses that the list of changed files decides. */
export function judgeChanges(it: ContractInput): ClauseResult[] {
  const { contract, snapshot, task } = it;
  const bans = judgeBans(it);
  const banned = new Set(bans.flatMap(({ files }) => files));
  const code = codeOf(snapshot, task);
  return [
    judgeRole(it, code),
    ...judgeAllowed(it, contract.role.value === 'Executor' ? code.filter((file) => !banned.has(file)) : []),
    ...bans.map(({ judged }) => judged),
    ...contract.forbidden.filter(({ paths }) => paths.length === 0).map((clause) => judgeProseOperation(it, clause)),
    ...contract.stopConditions.filter(({ paths }) => paths.length === 0).map((clause) => forBrain(clause)),
  ];
}
