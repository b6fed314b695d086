import { type DocumentContext, type DocumentIntent, renderDocument } from '../../../src/agents/documents/intents.ts';
import { describeProblem, orThrow } from '../../../src/core/model/problem.ts';
import { resolvePolicy } from '../../../src/formats/policy/resolve.ts';
import { contractData, taskOf } from '../prompt/tasks.ts';

function candidate(id: string, summary: string) {
  return { id, summary, steps: [`Build ${id}`], files: ['src/token.ts'], trade_offs: ['It costs time'] };
}

export const BODIES = {
  classify: { mode: 'light', reasons: ['One file changes'], files: ['src/token.ts'] },
  plan: {
    goal: 'Tokens expire after an hour.',
    mode: 'standard',
    criteria: [
      { id: 'AC-1', text: 'an expired token is refused (test: `rejects an old_token`)' },
      { id: 'AC-2', text: 'the page says so (manual)' },
    ],
    files: ['src/token.ts', 'test/**', 'Makefile', 'app/(shop)/[id]/page.tsx', 'docs/user guide.md'],
    do_not_touch: ['test/fixtures/**'],
    steps: ['Add the expiry'],
    risks: ['Clocks drift'],
  },
  review: {
    summary: 'It is sound.',
    findings: [{ severity: 'minor', path: 'src/token.ts', line: 3, text: 'A vague name' }],
  },
  handoff: {
    results: [
      { id: 'AC-1', result: 'PASS', evidence: 'npm test' },
      { id: 'AC-2', result: 'PASS', evidence: 'npm test' },
    ],
    known_issues: [],
  },
  'bind-context': { allowed: [{ ref: 'docs/tokens.md', reliance: 'allowed', reason: 'It is current' }], excluded: [] },
  'write-contract': contractData(),
  design: { candidates: [candidate('stamp', 'Stamp each token'), candidate('sweep', 'Sweep hourly')] },
  select: { adopted: 'stamp', reasons_for: ['It is exact'], reasons_against: ['Tokens grow'] },
  observe: { changes: [{ path: 'src/token.ts', text: 'Adds expiry' }], tests: ['All passed'], impact: [] },
  evaluate: { breaches: [{ field: 'contract.invariants[0]', text: 'An export went' }], missing_warrant: [] },
} satisfies Record<DocumentIntent, object>;

export function answer(intent: DocumentIntent, changes: object = {}, envelope: object = {}) {
  const body = { ...BODIES[intent], ...changes };
  return JSON.stringify({ reasoning_path: ['Read the task'], conclusion: 'completed', [intent]: body, ...envelope });
}

export const CONTEXT: DocumentContext = {
  task: taskOf(),
  policy: resolvePolicy(),
  mode: 'light',
  documents: { 'candidates.json': answer('design') },
};

export function rendered(intent: DocumentIntent, output = answer(intent), context: Partial<DocumentContext> = {}) {
  return orThrow(renderDocument(intent, output, { ...CONTEXT, ...context }));
}

export function refusal(intent: DocumentIntent, output: string, context: Partial<DocumentContext> = {}) {
  const parsed = renderDocument(intent, output, { ...CONTEXT, ...context });
  return parsed.ok ? 'accepted' : parsed.problems.map(describeProblem).join('\n');
}
