import { readAuthority } from '../approvals/authority.ts';
import { mergeApproval } from '../gates/merge-approval.ts';
import { plan } from '../gates/plan.ts';
import { policy } from '../gates/policy.ts';
import { GATES } from '../gates/registry.ts';
import type { Authority } from '../model/authority.ts';
import type { GateInput } from '../model/gate.ts';
import type { Snapshot } from '../model/snapshot.ts';
import type { Conclusion, ReasoningStep, Verdict } from '../model/verdict.ts';
import { countedChecks } from '../proofs/checks.ts';
import { stageOf } from './applicability.ts';
import { fileNotes } from './file-notes.ts';
import { computeMode } from './mode.ts';
import { lapseNotes, modeNotes } from './notes.ts';
import { ruleSummaries } from './rule-summaries.ts';
import { obstructionOf, runGate } from './run-gate.ts';
import { approvalSummaries, changesSince, taskSummary } from './summaries.ts';
import { testNotes } from './test-notes.ts';
import { witnessSummary } from './witness-summary.ts';

export interface Judgement {
  verdict: Verdict;
  /** What the verdict made of the people's acts, for the bot's labels and replies. */
  authority: Authority | null;
}

function conclude(steps: ReasoningStep[]): Conclusion {
  if (steps.some(({ status }) => status === 'fail')) return 'obstructed';
  return steps.some(({ status }) => status === 'waiting') ? 'waiting' : 'clear';
}

/** The Structure phase: a pure function from facts to a verdict. */
export function judge(snapshot: Snapshot): Judgement {
  const computed = computeMode(snapshot);
  const { pull } = snapshot;
  const authority = pull && snapshot.gates === 'all' ? readAuthority({ ...snapshot, pull }, computed.mode) : null;
  const mode = authority?.ruling.mode ?? computed.mode;
  const input: GateInput = { snapshot, mode, rules: snapshot.policy.modes[mode], stage: stageOf(snapshot), authority };
  const results = GATES.map((gate) => ({ gate, ...runGate(gate, input) }));
  const steps = results.map(({ step }) => step);
  const findings = [
    ...results.flatMap(({ gate, findings: own }) => own.map((finding) => obstructionOf(gate, finding))),
    ...(mode === computed.mode ? modeNotes(computed) : []).map((note) => obstructionOf(plan, note)),
    ...[...testNotes(snapshot), ...fileNotes(snapshot)].map((note) => obstructionOf(policy, note)),
    ...(authority ? lapseNotes(authority) : []).map((note) => obstructionOf(mergeApproval, note)),
  ];
  const waits = results.flatMap((result) => result.findings).filter(({ status }) => status === 'waiting');
  const [recheckAt] = waits.flatMap(({ until }) => until ?? []).sort();
  const clauses = results.find((result) => result.clauses)?.clauses;
  const override = authority?.ruling.reason;
  const checks = snapshot.gates === 'all' ? countedChecks(snapshot) : null;
  const since = changesSince(input);
  const rules = ruleSummaries(snapshot);
  const verdict: Verdict = {
    schema_version: 1,
    conclusion: conclude(steps),
    stage: input.stage,
    mode: {
      effective: mode,
      declared: computed.declared,
      reasons: [...(override ? [override] : []), ...computed.reasons],
    },
    tasks: snapshot.tasks.map((entry) => taskSummary(input, entry, clauses?.get(entry.task.path) ?? [])),
    change_digest: snapshot.changeDigest,
    reasoning_path: steps,
    obstructions: findings.filter(({ status }) => status !== 'note'),
    notes: findings.filter(({ status }) => status === 'note'),
    enforcement: snapshot.policy.enforcement,
    gates: snapshot.gates,
    policy_hash: snapshot.policy.hash,
    subject: {
      repository: pull?.repository ?? null,
      pull_request: pull?.number ?? null,
      base: snapshot.base,
      head: snapshot.head,
    },
    size: computed.size,
    size_details: computed.size_details,
    ...(checks ? { checks: checks.map(({ name, state, link }) => ({ name, state, ...(link ? { link } : {}) })) } : {}),
    ...witnessSummary(snapshot),
    approvals: approvalSummaries(input),
    waivers: authority?.waivers ?? [],
    ...(rules.length > 0 ? { rules } : {}),
    ...(since.length > 0 ? { changed_since: since } : {}),
    ...(recheckAt ? { recheck_at: recheckAt } : {}),
  };
  return { verdict, authority };
}
