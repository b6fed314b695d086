import type { Gate } from '../model/gate.ts';
import { acceptance } from './acceptance.ts';
import { checks } from './checks.ts';
import { contract } from './contract.ts';
import { coverage } from './coverage.ts';
import { externalReview } from './external-review.ts';
import { handoff } from './handoff.ts';
import { hold } from './hold.ts';
import { mergeApproval } from './merge-approval.ts';
import { optimization } from './optimization.ts';
import { owners } from './owners.ts';
import { paired } from './paired.ts';
import { plan } from './plan.ts';
import { planApproval } from './plan-approval.ts';
import { planFirst } from './plan-first.ts';
import { planReview } from './plan-review.ts';
import { policy } from './policy.ts';
import { proof } from './proof.ts';
import { releaseCheck } from './release-check.ts';
import { scope } from './scope.ts';
import { selfReview } from './self-review.ts';

/** In the order of a change's life, which is the order of the report. */
export const GATES: readonly Gate[] = [
  policy,
  plan,
  selfReview,
  planReview,
  planApproval,
  planFirst,
  scope,
  paired,
  contract,
  checks,
  acceptance,
  proof,
  coverage,
  optimization,
  externalReview,
  releaseCheck,
  handoff,
  owners,
  hold,
  mergeApproval,
];
