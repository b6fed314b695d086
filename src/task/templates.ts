import type { Mode, ModeRules } from '../model/mode.ts';
import { HANDOFF, PLAN, REVIEW_FILES } from './file-names.ts';

// Guidance stands in comments and blanks in braces, so a template that nobody has filled in satisfies no gate.

const REVIEWS = [
  {
    gate: 'self_review',
    file: REVIEW_FILES.self,
    title: 'Self-review (C-1)',
    ask: 'Check your own plan: is every criterion testable, and is every file listed?',
  },
  {
    gate: 'plan_review',
    file: REVIEW_FILES.plan,
    title: 'Plan review (C-2)',
    ask: 'Somebody other than the author reviews the plan, before the code is written.',
  },
  {
    gate: 'optimization',
    file: REVIEW_FILES.optimization,
    title: 'Optimisation review (V-2)',
    ask: 'Look for what can be simpler or faster in the finished code.',
  },
  {
    gate: 'external_review',
    file: REVIEW_FILES.external,
    title: 'External review (V-3)',
    ask: 'Somebody other than the author reviews the code. If they approve on GitHub, delete this file.',
  },
  {
    gate: 'release_check',
    file: REVIEW_FILES.release,
    title: 'Release check (V-4)',
    ask: 'Check the roll-out, the monitoring and the way back.',
  },
] as const;

const RISKS = `
## Risks

- {what could go wrong, and what you will do about it}
`;

function planTemplate(id: string, mode: Mode, rules: ModeRules): string {
  return `# ${id}

Mode: ${mode}

## Goal

{what the change is for, in a sentence or two}

## Acceptance Criteria

<!-- One item each. End one with (test: \`its name\`) to name its test, or with (manual) if no test can show it. -->

- AC-1: {something that can be seen to hold when the work is done}

## Files

<!-- Paths, folders or globs from the repository's root. List what must stay as it is under "### Do not touch". -->

- {path}
${rules.plan_needs.includes('risks') ? RISKS : ''}`;
}

function reviewTemplate(id: string, { title, ask }: (typeof REVIEWS)[number]): string {
  return `# ${title}: ${id}

<!-- ${ask} -->

{what was checked, and what was found}

Verdict: {PASS, CONDITIONAL or FAIL}
`;
}

function handoffTemplate(id: string): string {
  return `# Handoff: ${id}

## Results

<!-- One row for each criterion. -->

| Criterion | Result | Evidence |
| --- | --- | --- |
| AC-1 | {PASS or FAIL} | {how you know} |

## Known issues

{what is left open, or "None"}
`;
}

/** The files that a task in this mode needs, by their paths inside its folder. */
export function templatesFor(id: string, mode: Mode, rules: ModeRules): Record<string, string> {
  const { gates } = rules;
  const templates: Record<string, string> = { [PLAN]: planTemplate(id, mode, rules) };
  for (const review of REVIEWS) if (gates[review.gate]) templates[review.file] = reviewTemplate(id, review);
  if (gates.handoff || gates.acceptance) templates[HANDOFF] = handoffTemplate(id);
  return templates;
}
