import type { Mode, ModeRules } from '../../core/model/mode.ts';
import { HANDOFF, REVIEW_FILES } from './file-names.ts';
import type { Layout } from './layouts/layout.ts';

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

/** The plan documents that a new task starts with, by their paths inside its folder. */
export function planTemplates(layout: Layout, id: string, mode: Mode, rules: ModeRules): Record<string, string> {
  const risks = rules.plan_needs.includes('risks') ? RISKS : '';
  return Object.fromEntries(
    Object.entries(layout.template(id)).map(([name, text], at) => [
      name,
      at === 0 ? `# ${id}\n\nMode: ${mode}\n\n${text}${risks}` : text,
    ]),
  );
}

function reviewTemplate(id: string, { title, ask }: (typeof REVIEWS)[number]): string {
  return `# ${title}: ${id}

<!-- ${ask} -->

{what was checked, and what was found}

Verdict: {PASS, CONDITIONAL or FAIL}
`;
}

function handoffTemplate(id: string, criteria: string[]): string {
  const rows = criteria.map((criterion) => `| ${criterion.replaceAll('|', '\\|')} | {PASS or FAIL} | {how you know} |`);
  return `# Handoff: ${id}

## Results

<!-- One row for each criterion. -->

| Criterion | Result | Evidence |
| --- | --- | --- |
${rows.join('\n')}

## Known issues

{what is left open, or "None"}
`;
}

/** The reviews and the handoff that these gates ask for, by their paths inside the task's folder. */
export function recordTemplates(id: string, gates: ModeRules['gates'], criteria: string[]): Record<string, string> {
  const templates: Record<string, string> = {};
  for (const review of REVIEWS) if (gates[review.gate]) templates[review.file] = reviewTemplate(id, review);
  if (gates.handoff || gates.acceptance) templates[HANDOFF] = handoffTemplate(id, criteria);
  return templates;
}
