import {
  FILES_ONLY,
  type Finding,
  findingOf,
  type Gate,
  type GateInput,
  type GateOutcome,
  notRequired,
} from '../model/gate.ts';
import { POLICY_PATH, type Policy } from '../model/policy.ts';
import type { Snapshot } from '../model/snapshot.ts';
import type { WitnessFacts } from '../model/witness.ts';
import { requiredProfile, stepsFor } from '../proofs/run-state.ts';
import { witnessBecause, witnessCommand, witnessFindings, witnessStanding } from '../proofs/witness.ts';
import { count, shorten } from '../text/words.ts';

function unmeasured(snapshot: Snapshot, { record, link }: WitnessFacts): GateOutcome {
  const least = snapshot.policy.min_diff_coverage;
  const profile = requiredProfile(snapshot.policy);
  const measuring = profile.kind === 'named' ? profile.steps.filter((step) => step.coverage) : [];
  const because = 'coverage was not measured';
  if (measuring.length === 0 && least) {
    const cause = 'The policy sets `min_diff_coverage`, and no step of its profile has `coverage`.';
    const problem = { path: POLICY_PATH, cause, fix: 'Add it to the step that runs the tests, on the base branch.' };
    return { because, findings: [findingOf(problem, 'coverage_not_set', 'brain')] };
  }
  if (stepsFor(snapshot, measuring).length === 0) return notRequired('no step measures coverage on this change');
  const reason = `The witness could not tell which changed lines ran. ${shorten(record.coverage_unknown ?? '', 400)}`;
  const next = "Check that the step writes the report that the policy's `coverage` names.";
  const finding: Finding = {
    status: least ? 'fail' : 'note',
    code: 'coverage_unknown',
    reason: reason.trim(),
    next,
    link,
  };
  return { ...(least ? { because } : notRequired(because)), findings: [finding] };
}

function measured(snapshot: Snapshot, facts: WitnessFacts): GateOutcome {
  const { coverage: counts, coverage_unknown: unknown, uncovered } = facts.record;
  if (!counts || unknown) return unmeasured(snapshot, facts);
  const { lines, ran } = counts;
  const least = snapshot.policy.min_diff_coverage;
  const because = `${ran} of ${count(lines, 'changed line')} ran`;
  const seen = { paths: uncovered.map(({ path }) => path), next: 'Add a test that runs the others.' };
  if (least && ran * 100 < least * lines) {
    const reason = `Only ${because} (${Math.floor((ran * 100) / lines)}%), and the policy asks for ${least}%.`;
    return {
      because,
      findings: [{ status: 'fail', code: 'coverage_low', ...seen, reason, command: witnessCommand(snapshot) }],
    };
  }
  const findings: Finding[] =
    ran < lines ? [{ status: 'note', code: 'lines_not_run', ...seen, reason: `${because}.` }] : [];
  return { ...(least ? { because } : notRequired(`${because}, and no minimum is set`)), findings };
}

function judge({ snapshot, rules }: GateInput): GateOutcome {
  const standing = witnessStanding(snapshot);
  if (!standing) return notRequired(snapshot.policy.witness ? FILES_ONLY : 'the policy names no witness');
  const [fault] = witnessFindings(snapshot, standing);
  if (!fault) return measured(snapshot, standing as WitnessFacts);
  const blocks = Boolean(snapshot.policy.min_diff_coverage) && rules.gates.coverage !== 'note';
  return blocks ? { because: witnessBecause(fault), findings: [fault] } : notRequired(witnessBecause(fault));
}

export const coverage: Gate = {
  id: 'coverage',
  about:
    'The witness saw tests run at least `min_diff_coverage` percent of the changed lines. With no minimum set, the ' +
    'gate only reports the lines that no test ran.',
  field: 'warrant_required.evidence_required',
  stages: ['change'],
  settings: [],
  butler: ['after'],
  briefing: ({ witness, min_diff_coverage: least }: Policy): string | null =>
    witness && least ? `Tests run at least ${least}% of the changed lines.` : null,
  judge,
};
