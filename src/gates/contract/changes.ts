import type { OperationClause } from '../../model/contract.ts';
import { type ChangedFile, namesOf } from '../../model/files.ts';
import { changedPaths, type Snapshot, type SnapshotFile } from '../../model/snapshot.ts';
import { count, listOf, shorten, unique } from '../../text/words.ts';
import { allowedBy, codeOf, isEdited, OPERATION_OF } from './coverage.ts';
import { AMEND, type Case, forBrain, held, type Judged, noted, quote, unmet, wholeList, withFaults } from './judged.ts';
import { type Ban, bansOf } from './operations.ts';
import { pathSearch } from './path-search.ts';

const BREACHES: Record<Ban['kind'], { code: string; says(ban: Ban): string }> = {
  forbidden: { code: 'forbidden_operation', says: ({ text }): string => `The contract forbids ${quote(text)}` },
  invariant: { code: 'invariant_broken', says: ({ text }): string => `The contract requires ${quote(text)}` },
  canonical: { code: 'canonical_write', says: (): string => 'The contract allows no change to a canonical path' },
  stop_condition: { code: 'stop_condition', says: ({ text }): string => `The contract says to stop at ${quote(text)}` },
};

function pathsOf(files: ChangedFile[]): string[] {
  return unique(files.flatMap(namesOf));
}

/** As in "deletes a.ts and renames b.ts to c.ts". */
function doings(files: ChangedFile[]): string {
  const said = ({ status, path, previousPath }: ChangedFile): string =>
    `${OPERATION_OF[status].replace(/y$/, 'ie')}s ${previousPath ? `${previousPath} to ` : ''}${path}`;
  return listOf(files.map(said));
}

/** A rename that leaves the banned paths deletes, one that enters them creates, and one with edits modifies. */
function breaches(file: SnapshotFile, { operations }: Ban, banned: Set<string>): boolean {
  if (!file.previousPath) return operations.includes(OPERATION_OF[file.status]) && banned.has(file.path);
  const [from, to] = [banned.has(file.previousPath), banned.has(file.path)];
  const does = { rename: from || to, delete: from && !to, create: to && !from, modify: from && isEdited(file) };
  return operations.some((operation) => does[operation]);
}

/** Task records are outside the operations. The other bans still guard the records of other tasks. */
function breachFinder({ files, tasks }: Snapshot): (ban: Ban) => SnapshotFile[] {
  const isOwn = ({ path }: SnapshotFile): boolean => tasks.some(({ task }) => path.startsWith(`${task.path}/`));
  const guarded = files.filter((file) => file.role !== 'record' || !isOwn(file));
  const done = new Set(guarded.map(({ status }) => OPERATION_OF[status]));
  const search = pathSearch(guarded.flatMap(namesOf), 'ban');
  return (ban: Ban): SnapshotFile[] => {
    if (!done.has('rename') && !ban.operations.some((operation) => done.has(operation))) return [];
    const banned = search(ban.paths);
    if (banned.size === 0) return [];
    return guarded.filter(
      (file) => breaches(file, ban, banned) && (ban.kind !== 'forbidden' || file.role !== 'record'),
    );
  };
}

function judgeBan(it: Case, ban: Ban, files: SnapshotFile[]): Judged {
  if (files.length === 0) return held(ban, `nothing of the kind in ${shorten(listOf(ban.paths, 3, 'or'), 200)}`);
  const { code, says } = BREACHES[ban.kind];
  const stops = ban.kind === 'stop_condition';
  return unmet(it, ban, `the change ${doings(files)}`, {
    code,
    owner: stops ? 'brain' : 'maid',
    paths: pathsOf(files),
    reason: `${says(ban)} (\`${ban.field}\`), and the change ${doings(files)}.`,
    next: stops ? `Decide whether the work goes on. If so, ${AMEND}.` : `Revert that, or ${AMEND}.`,
  });
}

/** Prose that looks like a rule gets a note, so that nobody takes it for one. */
export function judgeProseOperation(it: Case, clause: OperationClause): Judged {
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

function judgeUnlisted(it: Case, unlisted: SnapshotFile[]): Judged {
  const { contract, authority, snapshot } = it;
  const list = wholeList('contract.allowed_operations', contract.allowed, contract.role);
  const paths = pathsOf(unlisted);
  const prose = contract.allowed.filter((clause) => clause.paths.length === 0).map(({ text }) => quote(text));
  if (prose.length === 0) {
    return unmet(it, list, `the change ${doings(unlisted)}`, {
      code: 'operation_not_allowed',
      paths,
      reason: `The change ${doings(unlisted)}, which \`${list.field}\` does not allow.`,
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
      reason: `The change ${doings(unlisted)}, which no allowed operation with paths covers.`,
      next: `Judge whether ${listOf(prose, 3, 'or')} covers it. Approving the merge says that it does.`,
    },
  ]);
}

function judgeAllowed(it: Case, code: SnapshotFile[]): Judged[] {
  const { allowed } = it.contract;
  const isAllowed = allowedBy(it.contract, code);
  const onlyProse = allowed.length > 0 && allowed.every(({ paths }) => paths.length === 0);
  const unlisted = onlyProse ? [] : code.filter((file) => !isAllowed(file));
  return [
    ...(unlisted.length > 0 ? [judgeUnlisted(it, unlisted)] : []),
    ...allowed.map((clause) =>
      clause.paths.length > 0
        ? held(clause, `it allows ${shorten(listOf(clause.paths), 200)}`)
        : judgeProseOperation(it, clause),
    ),
  ];
}

function judgeRole(it: Case, code: SnapshotFile[]): Judged {
  const { role } = it.contract;
  if (role.value === 'Executor') return held(role, 'the Executor may change code');
  if (code.length === 0) return held(role, 'the task changes no code');
  return unmet(it, role, 'only the Executor may change code', {
    code: 'role_may_not_change_code',
    paths: pathsOf(code),
    reason: `Only the Executor may change code, \`actor.role\` is ${role.value ?? 'not given'}, and the change ${doings(code)}.`,
    next: `Revert the code, or ${AMEND}.`,
  });
}

/** The clauses that the list of changed files decides. */
export function judgeChanges(it: Case): Judged[] {
  const { contract, snapshot, task } = it;
  const breaching = breachFinder(snapshot);
  const bans = bansOf(contract, snapshot.policy).map((ban) => ({ ban, files: breaching(ban) }));
  const banned = new Set(bans.flatMap(({ files }) => files));
  const code = codeOf(snapshot, task);
  return [
    judgeRole(it, code),
    ...judgeAllowed(it, contract.role.value === 'Executor' ? code.filter((file) => !banned.has(file)) : []),
    ...bans.map(({ ban, files }) => judgeBan(it, ban, files)),
    ...contract.forbidden.filter(({ paths }) => paths.length === 0).map((clause) => judgeProseOperation(it, clause)),
    ...contract.stopConditions.filter(({ paths }) => paths.length === 0).map((clause) => forBrain(clause)),
  ];
}
