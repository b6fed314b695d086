import { GATES } from '../../core/gates/registry.ts';
import { type Gate, type ReviewGate, settingOf } from '../../core/model/gate.ts';
import type { Mode, ModeRules } from '../../core/model/mode.ts';
import { HANDOFF, REVIEW_FILES } from './file-names.ts';
import type { Layout } from './layouts/layout.ts';

// Guidance stands in comments and blanks in braces, so a template that nobody has filled in satisfies no gate.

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

/** A review that is worth nothing if the author writes it. */
export function isOthersReview({ review }: Gate): boolean {
  return review?.kind === 'plan' || review?.kind === 'external';
}

function reviewTemplate(id: string, gate: ReviewGate): string {
  const { code, review } = gate;
  const { title, guidance } = review;
  const forWhom = isOthersReview(gate) ? 'Not for the author, or an agent that works for them. ' : '';
  return `# ${title}${code ? ` (${code})` : ''}: ${id}

<!-- ${forWhom}${guidance} -->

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

/** `if_present` asks for nothing. */
function isAsked(setting: boolean | string): boolean {
  return setting === true || setting === 'note';
}

function askedReviews(gates: ModeRules['gates']): ReviewGate[] {
  return GATES.filter((gate): gate is ReviewGate => gate.review !== undefined && isAsked(settingOf(gate, { gates })));
}

/** Whether the author is to write results into a handoff. Where CI is the evidence, nobody is. */
export function asksForHandoff({ handoff, acceptance }: ModeRules['gates']): boolean {
  if (acceptance === 'note') return handoff !== 'if_present';
  return isAsked(handoff) || (acceptance !== false && acceptance !== 'checked');
}

/** The files of those reviews that these gates ask for and `isWanted` picks. */
export function reviewFiles(gates: ModeRules['gates'], isWanted: (gate: ReviewGate) => boolean): string[] {
  return askedReviews(gates)
    .filter(isWanted)
    .map(({ review }) => REVIEW_FILES[review.kind]);
}

/** The reviews and the handoff that these gates ask for, by their paths inside the task's folder. */
export function recordTemplates(id: string, gates: ModeRules['gates'], criteria: string[]): Record<string, string> {
  const templates: Record<string, string> = {};
  for (const gate of askedReviews(gates)) templates[REVIEW_FILES[gate.review.kind]] = reviewTemplate(id, gate);
  if (asksForHandoff(gates)) templates[HANDOFF] = handoffTemplate(id, criteria);
  return templates;
}
