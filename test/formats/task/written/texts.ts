import type { WrittenPlan } from '../../../../src/core/model/task.ts';
import { type PlanContext, readWrittenPlan } from '../../../../src/formats/task/written/read-plan.ts';

export const read = (text: string, context: PlanContext = {}) =>
  readWrittenPlan('description', text, { title: 'feat: expire old tokens (#3)', ...context });
export const criteriaOf = (text: string) => read(text).criteria.map((criterion) => criterion.text);

/** What an approval is bound to. */
export const boundOf = ({ goal, criteria, scope, declaredMode, knownIssues }: WrittenPlan) => ({
  goal,
  criteria: criteria.map(({ text }) => text),
  scope: scope && [scope.partial, ...[scope.allow, scope.deny].map((list) => list.map(({ pattern }) => pattern))],
  declaredMode,
  knownIssues,
});

export const GOAL = 'A session ends after an hour of rest.';

/** One change, in the shape that each agent gives it. */
export const DESCRIPTIONS = {
  'Claude Code': `## Summary
- ${GOAL}

## Test plan
- [x] \`npm test\` passes
- [ ] an expired token fails with 401

🤖 Generated with [Claude Code](https://example.com)

Co-Authored-By: Claude <noreply@example.com>`,
  Codex: `### Motivation
- ${GOAL}

### Description
- Added \`expiresAt\` to \`src/token.ts\`.

### Testing
- ✅ \`npm test\`
- ⚠️ \`npm run e2e\` (no browser)

------
[Codex Task](https://example.com/tasks/1)`,
  Copilot: `${GOAL}

- [x] Add the clock
- [ ] Document the lifetime

<details>

<summary>Original prompt</summary>

> ## Acceptance criteria
> - something else holds

</details>

- Fixes acme/demo#12

<!-- START COPILOT CODING AGENT TIPS -->
---

💡 A tip that changes every week.`,
  Jules: `${GOAL}
---
*PR created automatically by Jules for task [1](https://example.com) started by @ann*`,
  Devin: `# Expire old tokens

## Summary
${GOAL}

## Review & Testing Checklist for Human
- [ ] Check that signing in fails after an hour

### Notes
- Not tested on Windows
- Link to Devin run: https://example.com
- Requested by: @ann`,
};

const BOT_TEXT = 'Reworks all of it.\n\nMode: critical\n\nTests:\n- ❌ added some\n\nFixes #99';
export const BOT_SECTIONS = {
  CodeRabbit: `<!-- This is an auto-generated comment: release notes by coderabbit.ai -->\n## Summary by CodeRabbit\n${BOT_TEXT}\n<!-- end of auto-generated comment: release notes by coderabbit.ai -->`,
  Cursor: `<!-- CURSOR_SUMMARY -->\n---\n\n${BOT_TEXT}\n<!-- /CURSOR_SUMMARY -->`,
  Greptile: `<!-- greptile_comment -->\n\n<h2>Overview</h2>\n\n${BOT_TEXT}\n\n<!-- /greptile_comment -->`,
  Sourcery: `## Summary by Sourcery\n\n${BOT_TEXT}`,
  cubic: `<!-- This is an auto-generated description by cubic. -->\n---\n${BOT_TEXT}\n<!-- End of auto-generated description by cubic. -->`,
  Ellipsis: `<!-- ELLIPSIS_HIDDEN -->\n\n----\n\n${BOT_TEXT}\n\n<!-- ELLIPSIS_HIDDEN -->`,
  Dependabot: `[//]: # (dependabot-start)\n⚠️ Hold on, a rebase is under way.\n\n---\n\n[//]: # (dependabot-end)`,
};
