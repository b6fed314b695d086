import type { Clause, PathClause } from '../../model/contract.ts';
import { writes } from '../../model/snapshot.ts';
import { storedValue } from '../../model/task.ts';
import { normalised } from '../../model/unicode.ts';
import { pathMatcher } from '../../text/paths.ts';
import { listOf, shellWord } from '../../text/words.ts';
import { type ClauseResult, type ContractInput, forBrain, held, quote, unmet } from './clause-result.ts';

/** `Known issues`, `known_issues` and `knownIssues` are one field. */
function fieldKey(name: string): string {
  return normalised(name, 'NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function judgeField(it: ContractInput, clause: Clause): ClauseResult {
  const { snapshot, task } = it;
  const isIt = (name: string): boolean => fieldKey(name) === fieldKey(clause.text);
  const handoff = writes(snapshot, task.handoff.path) ? storedValue(task.handoff) : null;
  const standard = [...(handoff?.hasResults ? ['Results'] : []), ...(handoff?.hasKnownIssues ? ['Known issues'] : [])];
  if ([...(handoff?.sections ?? []), ...standard].some(isIt)) return held(clause, 'the handoff has this section');
  if (storedValue(task.result)?.keys.some(isIt)) {
    return writes(snapshot, task.result.path)
      ? held(clause, 'result.json has this key')
      : forBrain(clause, 'result.json has this key, but is from an earlier change');
  }
  return unmet(it, clause, 'neither the handoff nor result.json has it', {
    code: 'projection_field_missing',
    paths: [task.handoff.path],
    reason: `The contract requires ${quote(clause.text)} (\`${clause.field}\`), and neither this change's handoff nor result.json has it.`,
    next: `Fill in a section of that name in ${task.handoff.path}, or a key of that name in result.json.`,
  });
}

function judgeInvalidation(it: ContractInput, clause: PathClause): ClauseResult {
  if (clause.paths.length === 0) return forBrain(clause);
  const { task, cited } = it;
  const command = `warrant approve ${shellWord(task.id)}`;
  if (!cited?.changedOnBase) {
    const recorded = storedValue(task.approval)?.file._warrant?.base_commit;
    const because = recorded
      ? "the approval's base commit is not in the repository"
      : 'no approval records a base commit';
    return unmet(it, clause, because, {
      code: 'invalidation_unknown',
      owner: 'brain',
      reason: `Warrant cannot tell whether ${quote(clause.text)} (\`${clause.field}\`) has happened: ${because}.`,
      next: 'Fetch the base, read the contract against it, and approve the plan.',
      command,
    });
  }
  const matches = pathMatcher(clause.paths, 'ban');
  const changed = cited.changedOnBase.filter((path) => matches(path) && !path.startsWith(`${task.path}/`));
  if (changed.length === 0) return held(clause, 'its paths are on the base as they were at approval');
  return unmet(it, clause, `${listOf(changed)} changed on the base`, {
    code: 'contract_invalidated',
    owner: 'brain',
    reason: `The contract is no longer valid: ${listOf(changed)} changed on the base after its approval, which meets ${quote(clause.text)} (\`${clause.field}\`).`,
    next: 'Fetch the base, read the contract against it, and approve the plan again.',
    command,
  });
}

export function judgeProjection(it: ContractInput): ClauseResult[] {
  const { outputFormat, requiredFields, canonicalWriteAllowed: canonical, invalidationConditions } = it.contract;
  // A ban on canonical paths is judged with the changed files.
  const isBan = !canonical.value && it.snapshot.policy.canonical.length > 0;
  return [
    ...(outputFormat.value ? [forBrain(outputFormat)] : []),
    ...requiredFields.map((clause) => judgeField(it, clause)),
    ...(isBan
      ? []
      : [held(canonical, canonical.value ? 'canonical paths may change' : 'the policy names no canonical path')]),
    ...invalidationConditions.map((clause) => judgeInvalidation(it, clause)),
  ];
}
