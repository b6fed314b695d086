// Brings up to date the workflows that an earlier `init` wrote. A passage is renewed only where it stands as it was
// written, so whatever the team has edited stays.
import { CHECKOUT_PIN, literally, relayText, type WorkflowFacts, workflowText } from './workflow-file.ts';

const PULL_TYPES = [
  'opened',
  'reopened',
  'synchronize',
  'edited',
  'labeled',
  'unlabeled',
  'ready_for_review',
  'closed',
];
const REVIEW_TYPES = '    types: [submitted, dismissed]\n';
const RELAY_CONDITION = '    if: github.event.pull_request.head.repo.full_name != github.repository\n';
const OF_FORKS = '    # A review on a fork gets a read-only token, so it arrives through the relay instead.\n';
const NO_FORK = `github.event_name != 'pull_request_review' || github.event.pull_request.head.repo.full_name == github.repository`;
const GATE_CONDITIONS = [
  `${OF_FORKS}    if: ${NO_FORK}\n`,
  `${OF_FORKS}    # Warrant's own results, an issue's title and comments on an issue change no verdict.
    if: |-
      (${NO_FORK})
      && !contains(fromJSON('["warrant", "warrant/files"]'), github.event.context || github.event.check_run.name)
      && (github.event_name != 'issues' || github.event.action != 'edited' || github.event.changes.body)
      && (github.event_name != 'issue_comment' || github.event.issue.pull_request)
`,
];

const CONDITION = /^(?: {4}#.*\n)* {4}if:.*\n(?: {6}.*\n)*/m;
const TRIGGERS = /^["']?on["']?:.*\n(?:(?:[ #].*)?\n)*/m;
/** Each starts a job for every result of any CI, unless the job's `if` is there to sift them. */
const OF_OTHER_CI = ['status', 'check_run', 'check_suite'];

/** With the comment above it. */
function trigger(event: string): RegExp {
  return new RegExp(`^(?: {2}#.*\\n)* {2}["']?${event}["']?:.*\\n(?: {4}.*\\n)*`, 'm');
}

function filter(event: string, key: string): RegExp {
  return new RegExp(`(?<=^ {2}${event}:\\n(?: {4}.*\\n)*) {4}${key}:.*\\n(?: {6}.*\\n)*`, 'm');
}

function passage(text: string, pattern: RegExp): string {
  return pattern.exec(text)?.[0] ?? '';
}

/** Each pattern finds a whole passage, so one that the team has added a line to is not taken for the earlier one. */
function renewed(text: string, current: string, passages: [RegExp, ...earlier: string[]][]): string {
  return passages.reduce(
    (result, [pattern, ...earlier]) =>
      result.replace(pattern, (found) => (earlier.includes(found) && passage(current, pattern)) || found),
    text,
  );
}

/** Puts those of the events that are missing above the trigger `next`. Without that one, nothing is added. */
function withTriggers(text: string, current: string, events: string[], next: string): string {
  return text.replace(TRIGGERS, (triggers) => {
    const missing = events.filter((event) => !trigger(event).test(triggers));
    const added = missing.map((event) => passage(passage(current, TRIGGERS), trigger(event))).join('');
    return triggers.replace(trigger(next), (found) => added + found);
  });
}

/** Whether the job's `if` is one that `init` writes or wrote. */
export function hasStockCondition(text: string, facts: WorkflowFacts): boolean {
  return [...GATE_CONDITIONS, passage(workflowText(facts), CONDITION)].includes(passage(text, CONDITION));
}

/** Renewing adds `label`, so a trigger or a type that the team takes out afterwards is not brought back. */
export function isEarlierGate(text: string): boolean {
  const has = (event: string): boolean => trigger(event).test(passage(text, TRIGGERS));
  return !has('label') && (has('schedule') || GATE_CONDITIONS.includes(passage(text, CONDITION)));
}

/** The gate hears of issues, if the policy takes plans from them. */
export function hearingIssues(text: string, facts: WorkflowFacts): string {
  const current = workflowText(facts);
  return ['label', 'workflow_run'].reduce((result, next) => withTriggers(result, current, ['issues'], next), text);
}

export function renewedGate(text: string, facts: WorkflowFacts, defaultBranch: string): string {
  const current = workflowText(facts);
  const result = renewed(text, current, [
    [/^on:\n(?: {2}# zizmor.*\n)?(?= {2}# Runs the default branch's copy)/m, 'on:\n'],
    [
      filter('pull_request_target', 'types'),
      `    types: [${PULL_TYPES.join(', ')}]\n`,
      `    types:\n${PULL_TYPES.map((type) => `      - ${type}\n`).join('')}`,
    ],
    [filter('pull_request_review', 'types'), REVIEW_TYPES],
    [filter('workflow_run', 'types'), '    types: [requested, completed]\n'],
    [filter('push', 'branches'), `    branches: [${literally(defaultBranch)}]\n`],
    [/^ {2}issues: write.*/m, '  issues: write # to create a label that the repository does not have yet'],
    [CONDITION, ...GATE_CONDITIONS],
  ]).replace(/(?<=- uses: )actions\/checkout@v5$/m, CHECKOUT_PIN);
  const ofOtherCi = hasStockCondition(text, facts) ? OF_OTHER_CI : [];
  const withCi = ['merge_group', 'push'].reduce((each, next) => withTriggers(each, current, ofOtherCi, next), result);
  return withTriggers(withCi, current, ['issues', 'label'], 'workflow_run');
}

export function renewedRelay(text: string): string {
  return renewed(text, relayText(), [
    [filter('pull_request_review', 'types'), REVIEW_TYPES],
    [CONDITION, RELAY_CONDITION],
  ]);
}
