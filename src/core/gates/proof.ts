import type { OldTest } from '../../generated/witness.ts';
import { FILES_ONLY, type Finding, type Gate, type GateInput, type GateOutcome, notRequired } from '../model/gate.ts';
import { originOf, POLICY_PATH, type Policy } from '../model/policy.ts';
import { bestProof, type WitnessFacts } from '../model/witness.ts';
import {
  filesOf,
  quotedTests,
  withoutChangeWords,
  witnessBecause,
  witnessCommand,
  witnessFindings,
  witnessStanding,
} from '../proofs/witness.ts';
import { count, shorten } from '../text/words.ts';

const OR_KEEPS = 'If the change keeps behaviour, say `Behaviour: unchanged` in its description or plan.';
const DROP_CLAIM = 'take that claim back: use a title such as `fix: …`, with no line `Behaviour: unchanged`';

function oldTestsWords(tests: OldTest[]): string {
  return `${count(tests.length, 'old test')} no longer ${tests.length === 1 ? 'holds' : 'hold'}: ${quotedTests(tests)}`;
}

/** The claim is judged before any proof, since a test that was turned round also fails without the change. */
function judgeKept({ record, link }: WitnessFacts, how: string): GateOutcome {
  const claim = `The change says that it keeps behaviour (${how}), but`;
  const weakened = record.old_tests.filter(({ fate }) => fate !== 'did_not_load');
  const failing = (code: string, reason: string, next: string): Finding[] => [
    { status: 'fail', code, paths: filesOf(weakened), reason, next, link },
  ];
  if (weakened.length > 0) {
    const next = `Make the old tests hold again. If they were meant to change, ${DROP_CLAIM}.`;
    const findings = failing('behaviour_changed', `${claim} ${oldTestsWords(weakened)}.`, next);
    return { because: 'it claims to keep behaviour, and old tests no longer hold', findings };
  }
  if (record.old_tests_unknown) {
    const reason = `${claim} the witness could not tell whether the old tests hold. ${shorten(record.old_tests_unknown, 400)}`;
    const findings = failing('old_tests_unknown', reason, 'Remove that cause, or ask a Brain to waive `proof`.');
    return { because: 'it is not known whether the old tests hold', findings };
  }
  if (record.old_tests.length > 0) {
    const unchecked = count(record.old_tests.length, 'old test');
    return { because: `it says that it keeps behaviour; ${unchecked} could not be checked, and the others hold` };
  }
  return { because: 'it keeps behaviour, and no old test was removed, skipped or turned round' };
}

function lackOfProof({ record }: WitnessFacts): Pick<Finding, 'code' | 'paths' | 'reason' | 'next'> {
  const own = record.tests.filter(({ change }) => change !== 'kept');
  const undecided = own.filter(({ head, without_change: without }) => head !== 'passed' || without !== 'passed');
  const [first] = undecided;
  const why = first?.reason ?? (first?.head === 'passed' ? undefined : first && `It is ${first.head}.`);
  if (first || record.not_compared) {
    const seen = first
      ? `${quotedTests([first])} proves nothing. ${why ?? record.not_compared ?? ''}`
      : record.not_compared;
    return {
      code: 'proof_not_shown',
      paths: filesOf(undecided),
      reason: shorten(`No test was seen to pass with this change and fail without it. ${seen}`.trim(), 600),
      next: 'Remove that cause, or add a test that does. If neither can be done, ask a Brain to waive `proof`.',
    };
  }
  if (own.length === 0) {
    const reason = 'The change adds or edits no test, so nothing shows that it does what it says.';
    return { code: 'proof_missing', reason, next: `Add a test that fails without it. ${OR_KEEPS}` };
  }
  const [passes, proves] = own.length === 1 ? ['passes', 'it proves'] : ['pass', 'they prove'];
  return {
    code: 'test_proves_nothing',
    paths: filesOf(own),
    reason: `${quotedTests(own)} also ${passes} without this change, so ${proves} nothing about it.`,
    next: `Make a test check what the change does. ${OR_KEEPS}`,
  };
}

function judge({ snapshot, rules }: GateInput): GateOutcome {
  const standing = witnessStanding(snapshot);
  if (!standing) return notRequired(snapshot.policy.witness ? FILES_ONLY : 'the policy names no witness');
  const [fault] = witnessFindings(snapshot, standing);
  // A wait that holds nothing up is not worth a note.
  if (fault?.status === 'waiting' && rules.gates.proof === 'note') return notRequired(witnessBecause(fault));
  if (fault) return { because: witnessBecause(fault), findings: [fault] };
  const facts = standing as WitnessFacts;
  if (facts.keepsBehaviour) return judgeKept(facts, facts.keepsBehaviour);
  const best = bestProof(facts.record.tests);
  if (best) return { because: `${quotedTests([best])} ${withoutChangeWords(best)}` };
  const finding = { ...lackOfProof(facts), command: witnessCommand(snapshot), link: facts.link };
  return { because: 'no test fails without this change', findings: [{ status: 'fail', ...finding }] };
}

function inAnyMode({ snapshot, mode, rules }: GateInput): Finding[] {
  const { policy } = snapshot;
  const standing = witnessStanding(snapshot);
  const note = { status: 'note', owner: 'brain' } as const;
  if (standing?.state === 'refused' && rules.gates.proof === false)
    return witnessFindings(snapshot, standing).map((finding) => ({ ...finding, status: 'note' }));
  if (!standing && !policy.witness && rules.gates.proof && originOf(policy, ['modes', mode, 'gates', 'proof'])) {
    const reason = 'The policy asks for `proof` and names no `witness`, so nothing is asked of this change.';
    return [{ ...note, code: 'witness_not_set', paths: [POLICY_PATH], reason, next: 'Add the witness to the policy.' }];
  }
  const old = standing?.state === 'found' ? standing.record.old_tests : [];
  if (old.length === 0) return [];
  const next = 'Check that each was meant to change.';
  return [{ ...note, code: 'old_tests_changed', paths: filesOf(old), reason: `${oldTestsWords(old)}.`, next }];
}

const ABOUT =
  'A test that the change adds or edits passes now and does not without the change, as the witness saw in CI. Or ' +
  'the change says that it keeps behaviour, by the line `Behaviour: unchanged` or a title such as `refactor: …`, ' +
  'and no old test was removed, skipped or had its expectation changed. `warrant witness` shows both beforehand.';

export const proof: Gate = {
  id: 'proof',
  about: ABOUT,
  field: 'warrant_required.evidence_required',
  stages: ['change'],
  settings: [],
  butler: ['after'],
  briefing: ({ witness }: Policy): string | null => (witness ? ABOUT : null),
  judge,
  inAnyMode,
};
