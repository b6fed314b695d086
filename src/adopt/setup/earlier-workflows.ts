// Brings up to date the workflows that an earlier `init` wrote. A passage is renewed only where it stands as it was
// written, so whatever the team has edited stays.
import { CHECKOUT_PIN, literally, relayText, type WorkflowFacts, workflowText } from './workflow-file.ts';

const REVIEW_TYPES = '  pull_request_review:\n    types: [submitted, dismissed]\n';
const RELAY_CONDITION = '    if: github.event.pull_request.head.repo.full_name != github.repository\n';
const GATE_CONDITION = `    # A review on a fork gets a read-only token, so it arrives through the relay instead.
    # Warrant's own results, an issue's title and comments on an issue change no verdict.
    if: |-
      (github.event_name != 'pull_request_review' || github.event.pull_request.head.repo.full_name == github.repository)
      && !contains(fromJSON('["warrant", "warrant/files"]'), github.event.context || github.event.check_run.name)
      && (github.event_name != 'issues' || github.event.action != 'edited' || github.event.changes.body)
      && (github.event_name != 'issue_comment' || github.event.issue.pull_request)
`;

const CONDITION = /^(?: {4}#.*\n)* {4}if:.*\n(?: {6}.*\n)*/m;

function trigger(event: string): RegExp {
  return new RegExp(`^ {2}${event}:\\n(?: {4}.*\\n)*`, 'm');
}

function passage(text: string, pattern: RegExp): string {
  return pattern.exec(text)?.[0] ?? '';
}

/** Each pattern finds a whole passage, so one that the team has added a line to is not taken for the earlier one. */
function renewed(text: string, current: string, passages: [RegExp, earlier: string][]): string {
  return passages.reduce(
    (result, [pattern, earlier]) =>
      result.replace(pattern, (found) => (found === earlier && passage(current, pattern)) || found),
    text,
  );
}

/** Whether the job's `if` is one that `init` writes or wrote. */
export function hasStockCondition(text: string, facts: WorkflowFacts): boolean {
  return [GATE_CONDITION, passage(workflowText(facts), CONDITION)].includes(passage(text, CONDITION));
}

export function renewedGate(text: string, facts: WorkflowFacts, defaultBranch: string): string {
  const current = workflowText(facts);
  const pullTypes = trigger('pull_request_target');
  const label = /^ {2}#.*\n {2}label:\n.*\n/m;
  const result = renewed(text, current, [
    [/^on:\n(?: {2}# zizmor.*\n)?(?= {2}# Runs the default branch's copy)/m, 'on:\n'],
    [pullTypes, passage(current, pullTypes).replace(/^ +- stacked.*\n/m, '')],
    [trigger('pull_request_review'), REVIEW_TYPES],
    [trigger('push'), `  push:\n    branches: [${literally(defaultBranch)}]\n`],
    [CONDITION, GATE_CONDITION],
  ]).replace(/(?<=- uses: )actions\/checkout@v5$/m, CHECKOUT_PIN);
  if (/^ {2}["']?label["']?:/m.test(result)) return result;
  return result.replace(/^ {2}# The names of your CI workflows/m, (next) => passage(current, label) + next);
}

export function renewedRelay(text: string): string {
  return renewed(text, relayText(), [
    [trigger('pull_request_review'), REVIEW_TYPES],
    [CONDITION, RELAY_CONDITION],
  ]);
}
