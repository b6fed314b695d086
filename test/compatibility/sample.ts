// What a release is given to work on when it is recorded. It is stored with the release, so an edit here reaches
// only later recordings.
import { PLAN, TASK, TASK_ID } from './releases.ts';

export const policyWith = (signer: string) => `version: 1
enforcement: block
require_plan: always
task_roots: [docs/working, "teams/[ab]/tasks"]
brains: [reviewer-a, "role:admin"]
maids: ["agent[bot]"]
self_approval: false
settle_seconds: 5
delay_hours: 12
labels: { approved: ship-it, plan_approved: plan-ok, hold: on-hold, emergency: urgent }
signers:
  reviewer-a: ${signer}
require_signature: false
default_floors: true
floors:
  - { paths: ["services/[ab]/**"], mode: high_risk, brains: ["@acme/security"] }
  - { paths: ["db/v[0-9].sql", "keys/[!t]*.txt"], mode: critical }
size_ignore: ["test/**", "data/part-[a-c].csv"]
modes:
  ultra_light: { max_files: 1, max_lines: 5 }
  light: { max_files: 3, max_lines: null }
  standard:
    approvals: 1
    fix_loop_cap: 3
    plan_needs: [goal, criteria, scope, risks]
    gates:
      plan: true
      self_review: true
      plan_review: false
      plan_approval: true
      plan_first: false
      scope: true
      contract: if_present
      checks: if_named
      acceptance: tested
      optimization: note
      external_review: true
      release_check: false
      handoff: true
  high_risk: { approvals: 2 }
  critical: { approvals: 3 }
checks:
  - { name: build, app: ci, paths: ["src/*.[cm]js"] }
paired:
  - { when: ["api/v[12]/**"], also: ["docs/api/**"] }
exempt:
  - { authors: ["renovate[bot]"], paths: ["deps/[a-z]*.lock"] }
canonical: ["docs/adr/[0-9]*.md"]
banned_words: [obviously]
verification_profiles:
  default:
    - name: test
      run: node --test --test-reporter=junit --test-reporter-destination=junit.xml
      junit: junit.xml
      timeout_seconds: 100
      paths: ["src/*.[cm]js"]
maid_registry:
  formatter: { kind: script, command: [npm, run, format], env: [CI], timeout_seconds: 60 }
  trial:
    kind: goose
    provider: local
    model: small
    model_profile: legacy_or_unknown
    adoption: research
    execution_profile: trial
    allow_commands: [npm test]
intent_maid_routes:
  implement:
    maids: [formatter, trial]
    verification_profile: default
    verification_env: [CI]
    max_attempts: 2
    direct_up_to: light
`;

/** For each glob with a character class, a path that it matches and one that it does not. */
export const GLOB_PATHS = [
  ...['services/a/main.js', 'services/c/main.js', 'db/v1.sql', 'db/vx.sql', 'keys/live.txt', 'keys/test.txt'],
  ...['data/part-b.csv', 'data/part-d.csv', 'api/v2/users.json', 'api/v3/users.json', 'src/a.cjs', 'src/a.xjs'],
];

export const BASE = {
  '.gitignore': 'junit.xml\n',
  'package.json': '{ "scripts": { "test": "node --test" } }\n',
  'src/index.mjs': "export { isActive } from './session.mjs';\n",
  'src/session.mjs': 'export const isActive = (session) => !session.signedOut;\n',
};

const PLAN_TEXT = `# ${TASK_ID}: Idle sessions end

Mode: standard

## Goal

A session left open in a café ends by itself (自動ログアウト).

## Acceptance Criteria

- [ ] AC-1: A session is refused after thirty idle minutes.
- [ ] AC-2: A session in use goes on. (test: \`keeps a session in use\`)

## Files

- \`src/session.mjs\`
- \`test/**\`

## Risks

A slow reader is signed out in the middle of a page.
`;

export const CHANGE = {
  'src/session.mjs': 'export const isActive = (session) => !session.signedOut && session.idleMinutes < 30;\n',
  'test/session.test.mjs': `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isActive } from '../src/index.mjs';

test('${TASK_ID} AC-1: ends an idle session', () => assert.ok(!isActive({ idleMinutes: 30 })));
test('keeps a session in use', () => assert.ok(isActive({ idleMinutes: 29 })));
`,
  [PLAN]: PLAN_TEXT,
  [`${TASK}/contract.yml`]: `transition_contract:
  actor: { type: ai, role: Executor }
  transition:
    current_state: A session lasts until its user signs out
    desired_state: An idle session ends after thirty minutes
  contract:
    allowed_operations: [modify src/session.mjs, create test/**]
    forbidden_operations: [delete src/**, Log a session's id]
    invariants:
      - { invariant: The exports stay as they are, unchanged: [src/index.mjs] }
      - { invariant: The tests pass, step: test }
    stop_conditions:
      - { condition: A table must change, paths: ["tables/**"] }
  warrant_required:
    calibration: { target: session lifetime, severity: medium, pace: normal }
    authority_required: [reviewer-a]
    rollback_or_recovery: Revert the commit
  uncertainty_handling: { may_infer: false }
  projection_required: { required_fields: [Known issues] }
  obstruction_handling: {}
`,
  [`${TASK}/result.json`]: '{ "relied_on": [], "inferences": [], "obstructions": [] }\n',
  [`${TASK}/review-self.md`]: '# Self-review\n\nBoth criteria can be tested without a clock.\n\nVerdict: PASS\n',
  [`${TASK}/review-external.md`]: '# External review\n\nA session with no idle time is refused.\n\nVerdict: PASS\n',
  [`${TASK}/handoff.md`]: `# Handoff

## Results

| Criterion | Result |
|---|---|
| AC-1 | PASS |
| AC-2 | PASS |

## Known issues

Everybody signs in again once.
`,
};

const WINDOWS_PLAN = `\ufeff${PLAN_TEXT.replaceAll('\n', '\r\n')}`;

/** The same plan, as editors save it. */
export const SAVED_PLANS = {
  lf: Buffer.from(PLAN_TEXT),
  crlf: Buffer.from(PLAN_TEXT.replaceAll('\n', '\r\n')),
  cr: Buffer.from(PLAN_TEXT.replaceAll('\n', '\r')),
  'crlf converted twice': Buffer.from(PLAN_TEXT.replaceAll('\n', '\r\r\n')),
  'utf-8 with a BOM': Buffer.from(`\ufeff${PLAN_TEXT}`),
  'utf-16le with a BOM': Buffer.from(WINDOWS_PLAN, 'utf16le'),
  'utf-16be with a BOM': Buffer.from(WINDOWS_PLAN, 'utf16le').swap16(),
  'ticked boxes': Buffer.from(PLAN_TEXT.replace('[ ]', '[x]').replace('[ ]', '[X]')),
};

/** Every comment command, in an order in which most change the result. The last is no command. */
export const COMMENTS = [
  'help',
  'explain',
  'explain scope',
  'recheck',
  'approve plan',
  'approve',
  'hold Not before the release',
  'unhold',
  'revoke',
  'approve SHA',
  'mode high_risk It touches sign-in',
  'waive plan_first The plan was agreed in a meeting',
  'emergency Sign-in is down',
  'no-such-command',
].map((words) => `/warrant ${words}`);
