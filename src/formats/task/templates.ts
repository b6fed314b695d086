import { GATES } from '../../core/gates/registry.ts';
import { type ReviewGate, settingOf } from '../../core/model/gate.ts';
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

function reviewTemplate(id: string, { code, review: { title, guidance } }: ReviewGate): string {
  return `# ${title}${code ? ` (${code})` : ''}: ${id}

<!-- ${guidance} -->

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
  for (const gate of GATES.filter((each): each is ReviewGate => each.review !== undefined)) {
    if (settingOf(gate, { gates })) templates[REVIEW_FILES[gate.review.kind]] = reviewTemplate(id, gate);
  }
  if (gates.handoff || gates.acceptance) templates[HANDOFF] = handoffTemplate(id, criteria);
  return templates;
}
