import type { Policy } from '../../core/model/policy.ts';
import { isOwnResult } from '../../core/model/pull.ts';
import { ONLY_PLACEHOLDER, reportOf } from '../../core/model/step.ts';
import { classGlobFault } from '../../core/text/glob.ts';
import { overGlobBudget } from '../../core/text/glob-budget.ts';
import { type FieldProblem, fieldName } from '../../core/text/schema-problems.ts';
import { shorten } from '../../core/text/words.ts';
import type { PolicyFile, VerificationStep } from '../../generated/policy.ts';
import { unknownLocks } from './locks.ts';
import { parseParentAddress } from './parent-address.ts';
import { namedChecks, patternsIn } from './patterns.ts';
import { routeFaults } from './routes.ts';
import { ruleFaults } from './rule-faults.ts';

function badGlobs(file: PolicyFile): FieldProblem[] {
  const all = patternsIn(file);
  const excess = overGlobBudget(all);
  if (excess) return [{ field: [...excess.item.list, excess.item.index], cause: excess.cause, fix: excess.fix }];
  return all.flatMap(({ list, glob, index }) => {
    const fault = classGlobFault(glob);
    const cause = `The glob \`${shorten(glob, 80)}\` in \`${fieldName(list)}\` ${fault}.`;
    return fault ? [{ field: [...list, index], cause, fix: 'Correct the glob.' }] : [];
  });
}

function repeatedSteps(file: PolicyFile): FieldProblem[] {
  return Object.entries(file.verification_profiles ?? {}).flatMap(([profile, steps]) => {
    const lastIndex = new Map(steps.map((step, index) => [step.name, index]));
    return steps.flatMap(({ name }, index) => {
      const cause = `The profile \`${profile}\` has two steps named \`${name}\`.`;
      return lastIndex.get(name) === index
        ? []
        : [{ field: ['verification_profiles', profile, index], cause, fix: 'Rename one.' }];
    });
  });
}

function stepFault(step: VerificationStep): (Omit<FieldProblem, 'field'> & { key: string }) | null {
  const { setup, only, report, junit } = step;
  if (report && junit) return { key: 'junit', cause: 'has both `report` and `junit`', fix: 'Keep `report` alone.' };
  if (setup && reportOf(step)) {
    return {
      key: 'setup',
      cause: 'has `setup` and a report',
      fix: 'Install or build in one step, and test in another.',
    };
  }
  if (only && !reportOf(step)) {
    return { key: 'only', cause: 'has `only` and no `report`', fix: 'Name the report that both commands write.' };
  }
  if (only && only.search(ONLY_PLACEHOLDER) === -1) {
    const fix = 'Put {files}, {folders} or {names} where the tests to run belong.';
    return { key: 'only', cause: 'has an `only` that names no tests', fix };
  }
  return null;
}

function badSteps(file: PolicyFile): FieldProblem[] {
  return Object.entries(file.verification_profiles ?? {}).flatMap(([profile, steps]) =>
    steps.flatMap((step, index) => {
      const fault = stepFault(step);
      if (!fault) return [];
      const field = ['verification_profiles', profile, index, fault.key];
      return [{ field, cause: `The step \`${step.name}\` ${fault.cause}.`, fix: fault.fix }];
    }),
  );
}

function locksOut(policy: Policy): FieldProblem[] {
  const found: FieldProblem[] = [];
  const labels = Object.values(policy.labels).map((label) => label.toLowerCase());
  if (new Set(labels).size < labels.length) {
    found.push({ field: ['labels'], cause: 'Two of the `labels` have the same name.', fix: 'Give each its own.' });
  }
  if (policy.require_signature && Object.keys(policy.signers).length === 0) {
    const cause = '`require_signature` is set and `signers` is empty, so nobody could approve.';
    found.push({ field: ['require_signature'], cause, fix: "Add each Brain's SSH public key to `signers`." });
  }
  return found;
}

function ownChecks(file: PolicyFile): FieldProblem[] {
  const found: FieldProblem[] = [];
  for (const [index, { name }] of namedChecks(file).entries()) {
    if (!isOwnResult(name)) continue;
    const cause = `\`${name}\` is Warrant's own result, so it would wait for itself.`;
    found.push({ field: ['checks', index], cause, fix: 'Remove it from `checks`.' });
  }
  return found;
}

function badParent(file: PolicyFile): FieldProblem[] {
  const address = file.extends === undefined ? null : parseParentAddress(file.extends, '`extends`');
  return address?.ok === false ? address.problems.map((problem) => ({ ...problem, field: ['extends'] })) : [];
}

/** What a schema cannot say about one file. */
export function inconsistencies(file: PolicyFile): FieldProblem[] {
  return [badGlobs, repeatedSteps, badSteps, ownChecks, badParent, unknownLocks, ruleFaults].flatMap((find) =>
    find(file),
  );
}

/** What shows only in all the layers together, since one may name what another defines. */
export function contradictions(policy: Policy): FieldProblem[] {
  return [...locksOut(policy), ...routeFaults(policy)];
}
