// What a mode can ask of a plan, and how to ask for a part that is lacking.

import type { ModeRules } from '../model/mode.ts';
import type { Problem } from '../model/problem.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { planName, type Task } from '../model/task.ts';
import { NOT_TESTS, TEST_FILES } from '../model/test-files.ts';
import { pathMatcher } from '../text/paths.ts';
import { listOf, unique } from '../text/words.ts';

export type Need = ModeRules['plan_needs'][number];

interface PlanPart {
  /** Follows "its", as in "states its goal". */
  name: string;
  has(task: Task): boolean;
  lacks: string;
  fix: string;
  /** Its blanks stand in braces, so it meets no gate until it is filled in. */
  snippet: string;
}

const CRITERIA: PlanPart = {
  name: 'criteria',
  has: (task): boolean => task.criteria.length > 0 || task.criteriaOptional,
  lacks: 'has no acceptance criteria',
  fix: 'List them under `## Acceptance Criteria`, as `- AC-1: …`.',
  snippet: '## Acceptance Criteria\n\n- {something that can be seen to hold after this change}',
};

const PARTS: Record<Need, PlanPart> = {
  goal: {
    name: 'goal',
    has: (task): boolean => Boolean(task.goal),
    lacks: 'states no goal',
    fix: 'Say under `## Goal` what the change is for.',
    snippet: '## Goal\n\n{what the change is for, in a sentence or two}',
  },
  criteria: CRITERIA,
  criteria_or_tests: {
    ...CRITERIA,
    name: 'criteria (unless the change adds or edits tests)',
    lacks: 'has no acceptance criteria, and the change adds or edits no test',
    fix: 'Add a test, or list what must hold under `## Acceptance Criteria`.',
  },
  scope: {
    name: 'scope',
    has: (task): boolean => !task.parts.includes('file_list') || Boolean(task.scope?.allow.length),
    lacks: 'lists no files',
    fix: 'List the paths or globs to change under `## Files`, outside any code block.',
    snippet: '## Files\n\n- {path}',
  },
  risks: {
    name: 'risks',
    has: (task): boolean => task.hasRisks,
    lacks: 'names no risks',
    fix: 'Say under `## Risks` what could go wrong.',
    snippet: '## Risks\n\n- {what could go wrong, and what you will do about it}',
  },
};

function writesTests({ files }: Snapshot): boolean {
  const [isTest, isNoTest] = [pathMatcher(TEST_FILES), pathMatcher(NOT_TESTS)];
  return files.some(({ path, role, added }) => role === 'code' && added > 0 && isTest(path) && !isNoTest(path));
}

/** What the plan itself must hold, given what the change's own files already show. */
export function neededOf(snapshot: Snapshot, needs: readonly Need[]): Need[] {
  return needs.filter((need) => need !== 'criteria_or_tests' || !writesTests(snapshot));
}

export function lackedBy(task: Task, needs: readonly Need[]): Need[] {
  return needs.filter((need) => !PARTS[need].has(task));
}

export function namesOfNeeds(needs: readonly Need[]): string {
  return listOf(
    needs.map((need) => PARTS[need].name),
    needs.length,
  );
}

export function snippetFor(needs: readonly Need[]): string {
  return unique(needs.map((need) => PARTS[need].snippet)).join('\n\n');
}

/** The parts that a plan needs and lacks. */
export function planGaps(task: Task, needs: readonly Need[]): Problem[] {
  const lacking = lackedBy(task, needs).map((need) => PARTS[need]);
  if (lacking.length === 0) return [];
  const cause = `The ${planName(task)} ${listOf(
    lacking.map((part) => part.lacks),
    4,
  )}.`;
  return [{ path: task.planPath, cause, fix: lacking.map((part) => part.fix).join(' ') }];
}
