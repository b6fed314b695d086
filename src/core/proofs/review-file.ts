import { baseName } from '../model/files.ts';
import {
  type Finding,
  findingOf,
  forEachTask,
  type Gate,
  type GateInput,
  type GateOutcome,
  isExcused,
  notRequired,
  type ReviewGate,
  settingOf,
} from '../model/gate.ts';
import { type TaskInChange, writes } from '../model/snapshot.ts';
import { hasFolder, isUnwritten, storedValue } from '../model/task.ts';
import { folderNeeded } from './folder-needed.ts';

const REVIEW_AGAIN =
  'Resolve its findings. Then have the same reviewer add a new verdict at the end of the file, under a heading such as `## Round 2` with their name if the first had one.';
const SAY_IT_PLAINLY =
  'Have the reviewer write `Verdict: PASS`, `Verdict: CONDITIONAL` or `Verdict: FAIL` there. A pass must not depend on anything or wait for anything.';

export function judgeReview(
  { snapshot, mode, rules }: GateInput,
  { task, onBase }: TaskInChange,
  gate: ReviewGate,
): GateOutcome {
  const rule = gate.review;
  const review = task.reviews[rule.kind];
  const isAskedFor = settingOf(gate, rules) !== 'if_present';
  const { path } = review;
  const name = baseName(path);
  const next = `${rule.ask} in ${path}, and end it with \`Verdict: PASS\`.`;
  const finding = (code: string, reason: string, more: Partial<Finding> = {}): Finding[] => [
    { status: 'fail', code, paths: [path], reason, next, ...more },
  ];
  if (!isAskedFor && isUnwritten(review)) {
    const before = onBase && storedValue(onBase.reviews[rule.kind])?.verdict;
    if (before !== 'reject' && before !== 'unclear')
      return notRequired(`there is no ${rule.noun}, and none is asked for`);
    const reason = `This change deletes or empties ${name}, which ${before === 'reject' ? 'rejects' : 'does not pass'} on the base.`;
    return {
      because: 'a rejection is deleted',
      findings: finding('review_rejected', reason, { next: `Restore it. ${REVIEW_AGAIN}` }),
    };
  }
  if (review.state === 'missing') {
    if (isExcused(gate, task, snapshot.policy, mode))
      return notRequired(`the ${task.layout} layout has no ${rule.noun}`);
    if (!hasFolder(task))
      return { because: `there is no ${rule.noun}`, findings: [folderNeeded(task, `a written ${rule.noun}`)] };
    return {
      because: `there is no ${rule.noun}`,
      findings: finding('review_missing', `${task.id} has no ${rule.noun}.`),
    };
  }
  if (review.state === 'invalid') {
    return {
      because: `${name} cannot be used`,
      findings: review.problems.map((problem) => findingOf(problem, 'review_invalid')),
    };
  }
  if (isAskedFor && rule.ofThisChange && !writes(snapshot, path)) {
    const reason = `${name} was written for an earlier change, so it says nothing about this one.`;
    const more = { next: `Start a new task for new work. If this change continues ${task.id}: ${next}` };
    return { because: `${name} is from an earlier change`, findings: finding('review_reused', reason, more) };
  }
  const { verdict, line } = review.value;
  if (!isAskedFor && verdict === 'none') return notRequired(`${name} does not reject`);
  if (verdict === 'pass') return { because: `${name} passes` };
  if (verdict === 'reject') {
    const more = { line, next: REVIEW_AGAIN };
    return {
      because: `${name} rejects`,
      findings: finding('review_rejected', `${name} has a rejection that its reviewer has not replaced.`, more),
    };
  }
  if (verdict === 'unclear') {
    const reason = `${name} states a verdict that is not a plain pass: it is put off, hedged or not understood.`;
    return {
      because: `the verdict of ${name} is unclear`,
      findings: finding('review_unclear', reason, { line, next: SAY_IT_PLAINLY }),
    };
  }
  const said = verdict === 'none' ? 'states no verdict' : 'passes on conditions';
  const note = { status: 'note', owner: 'brain', line, next: 'Read it before approving.' } as const;
  return {
    because: `${name} ${said}`,
    findings: finding(`review_${verdict === 'none' ? 'without_verdict' : verdict}`, `${name} ${said}.`, note),
  };
}

/** A gate that asks each task for one review file, unless it brings a `judge` of its own. */
export function reviewGate(own: Omit<ReviewGate, 'field' | 'judge'> & Partial<Gate>): ReviewGate {
  const judge = (input: GateInput): GateOutcome => forEachTask(input, (entry) => judgeReview(input, entry, gate));
  const gate: ReviewGate = {
    field: 'warrant_required.evidence_required',
    needsTask: true,
    settings: ['if_present'],
    judge,
    ...own,
  };
  return gate;
}
