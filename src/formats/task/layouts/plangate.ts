import { PLAN } from '../file-names.ts';
import { documentsOf, type TaskFiles } from '../files.ts';
import { mergeCriteria, type StatedCriterion, statedUnderHeading } from '../plan/criteria.ts';
import { GOAL, proseUnder } from '../plan/prose.ts';
import { withTestCases } from '../plan/test-cases.ts';
import type { Layout, PlanReading } from './layout.ts';

const INPUT = 'pbi-input.md';
const TEST_CASES = 'test-cases.md';

const TEMPLATE = `## Goal

{what the change is for, in a sentence or two}

## Acceptance Criteria

<!-- One item each. End one with (test: \`its name\`) to name its test, or with (manual) if no test can show it. -->

- AC-1: {something that can be seen to hold when the work is done}

## Files

<!-- Paths, folders or globs from the repository's root. List what must stay as it is under "### Do not touch". -->

- {path}
`;

function read(files: TaskFiles, conditions: StatedCriterion[]): PlanReading {
  const goal = proseUnder(documentsOf(files, [PLAN, INPUT]), GOAL);
  const stated = documentsOf(files, [INPUT, PLAN]).flatMap(statedUnderHeading);
  const { criteria, problems } = mergeCriteria([...stated, ...conditions]);
  const [testCases] = documentsOf(files, [TEST_CASES]);
  const mapped = testCases ? withTestCases(criteria, testCases) : { criteria, problems: [] };
  return { goal, criteria: mapped.criteria, problems: [...problems, ...mapped.problems] };
}

export const plangate: Layout = {
  name: 'plangate',
  usesGateCodes: true,
  root: 'docs/working',
  parts: ['file_list', 'approval_file', 'own_reviews', 'handoff'],
  writtenByWarrant: true,
  mainDocuments: [PLAN],
  markers: [PLAN, INPUT],
  prose: [PLAN, INPUT],
  // The input often keeps a mode that the plan has since replaced.
  modeDocuments: [PLAN],
  isOtherPlanDocument: (name: string): boolean => name === TEST_CASES,
  template: (): Record<string, string> => ({ [PLAN]: TEMPLATE }),
  firstCriterion: 'AC-1',
  read,
};
