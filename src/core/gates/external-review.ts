import { independentReviewers } from '../approvals/reviews.ts';
import { type Finding, forEachTask, type GateInput, type GateOutcome, type ReviewGate } from '../model/gate.ts';
import { judgeReview, reviewGate } from '../proofs/review-file.ts';
import { listOf } from '../text/words.ts';

/** The author is not the one to fill in this template. */
function withOtherWay(finding: Finding): Finding {
  if (finding.code === 'folder_needed')
    return { ...finding, next: 'Get an approving GitHub review from another writer.', command: undefined };
  if (finding.code !== 'review_invalid') return finding;
  const next = `${finding.next} That is for a reviewer, never for the author. Or delete the file, and ask another writer for an approving GitHub review.`;
  return { ...finding, next };
}

function judge(input: GateInput): GateOutcome {
  const given = input.authority ? independentReviewers(input.snapshot) : [];
  const reviewers = given.filter(({ refusal }) => !refusal).map(({ login }) => login);
  const last = given.at(-1);
  const withLapse = (finding: Finding): Finding =>
    last?.refusal && finding.code !== 'review_rejected'
      ? {
          ...finding,
          reason: `${finding.reason} The GitHub review by ${last.login} does not count: ${last.refusal.why}.`,
        }
      : finding;
  return forEachTask(input, (entry) => {
    const outcome = judgeReview(input, entry, externalReview);
    const rejected = outcome.findings?.some(({ code }) => code === 'review_rejected' || code === 'review_unclear');
    if (reviewers.length > 0 && !rejected) return { because: `${listOf(reviewers)} approved in a GitHub review` };
    return { ...outcome, findings: outcome.findings?.map(withOtherWay).map(withLapse) };
  });
}

export const externalReview: ReviewGate = reviewGate({
  id: 'external_review',
  code: 'V-3',
  about:
    'Somebody else has reviewed the code: in a `review-external.md` that this change writes, or in an approving ' +
    'GitHub review of the current change by a writer other than the author.',
  missedInReplay: 'an approving review on GitHub would also have met it',
  stages: ['change'],
  review: {
    kind: 'external',
    noun: 'external review of the code',
    ask: 'Ask another writer for an approving GitHub review. Or have somebody other than the author review the code',
    ofThisChange: true,
    title: 'External review',
    guidance: 'Somebody other than the author reviews the code. If they approve on GitHub, delete this file.',
  },
  judge,
});
