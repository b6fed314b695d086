import type { CriterionProof, RunRecord } from '../../generated/run.ts';
import type { GateSettings } from '../model/mode.ts';
import { type Snapshot, type TaskInChange, writes } from '../model/snapshot.ts';
import {
  type Claim,
  type Criterion,
  criterionKey,
  hasFolder,
  isFullyTicked,
  isOutsideGit,
  storedValue,
  type Task,
} from '../model/task.ts';
import type { CriterionSummary } from '../model/verdict.ts';
import type { WitnessedProof } from '../model/witness.ts';
import { groupedBy } from '../text/grouped.ts';
import { count, listOf, shorten } from '../text/words.ts';
import { staleReasons } from './run-state.ts';
import { quotedTests, withoutChangeWords, witnessOf } from './witness.ts';

/** Where a criterion stands, and the claim that this rests on, if any. */
export interface CriterionState {
  criterion: Criterion;
  status: CriterionSummary['status'];
  proof: string;
  claim?: Claim;
}

/** The recorded run, passed or not, if it is for this task, this code, this plan and the profile that counts. */
export function currentRun(snapshot: Snapshot, { task }: TaskInChange): RunRecord | null {
  const run = storedValue(task.evidence);
  return run && staleReasons(snapshot, task, run).length === 0 ? run : null;
}

function groupById<T>(items: T[], idOf: (item: T) => string): Map<string, T[]> {
  return groupedBy(items, (item) => criterionKey(idOf(item)));
}

function testsOf(proof: CriterionProof, amount: number, outcome: string): string {
  const example = proof.tests[0] ? `${amount === 1 ? ':' : ', such as'} ${shorten(proof.tests[0], 200)}` : '';
  return `${count(amount, 'test')} ${outcome}${example}`;
}

function describeClaim(claim: Claim): string {
  return `"${shorten(claim.text, 80)}" in ${claim.path}:${claim.line}`;
}

function whyUntested({ testCases }: Criterion, proof: CriterionProof | undefined): string | null {
  const missing = proof?.missing ?? [];
  const names = missing.filter((each) => !testCases.includes(each)).map((name) => `\`${shorten(name, 120)}\``);
  const shared = proof?.passed && proof.skipped ? ', or another test or case of that name was skipped' : '';
  if (names.length) return `no passing test is named ${listOf(names, 3, 'or')}${shared}`;
  if (missing.length)
    return `each of its test cases needs a passing test, and none has the id ${listOf(missing, 3, 'or')}`;
  return proof?.skipped ? testsOf(proof, proof.skipped, 'skipped') : null;
}

function criterionState(criterion: Criterion, proofs: WitnessedProof[], claims: Claim[]): CriterionState {
  const failed = proofs.find((proof) => proof.failed > 0);
  if (failed) return { criterion, status: 'failed', proof: testsOf(failed, failed.failed, 'failed') };
  const denied = claims.find((claim) => claim.result === 'fail');
  if (denied) return { criterion, status: 'failed', proof: describeClaim(denied), claim: denied };
  const passing = proofs.find(({ passed, missing }) => passed && !missing?.length);
  const shown = passing?.provedBy;
  if (shown) return { criterion, status: 'proven', proof: `${quotedTests([shown])} ${withoutChangeWords(shown)}` };
  if (passing) return { criterion, status: 'tested', proof: testsOf(passing, passing.passed, 'passed') };
  const [proof] = proofs;
  const claim = claims.find(({ result }) => result === 'pass') ?? claims[0];
  const seen = [claim && describeClaim(claim), whyUntested(criterion, proof)].filter(Boolean).join('; ');
  const status = claim?.result === 'pass' ? 'claimed' : 'unproven';
  return { criterion, status, proof: seen || 'no test and no claim', claim };
}

type AcceptanceSetting = GateSettings['acceptance'];
export type AcceptanceLevel = Exclude<AcceptanceSetting, boolean | 'note'>;

export function isWitnessLevel(setting: AcceptanceSetting): boolean {
  return setting === 'witnessed' || setting === 'proven';
}

/** Where the gate only gives notes, a plan without a folder is not asked for results that it has no place for. */
export function levelOf({ policy }: Snapshot, task: Task, setting: AcceptanceSetting): AcceptanceLevel {
  if (isWitnessLevel(setting) && !policy.witness) return 'tested';
  if (typeof setting === 'string' && setting !== 'note') return setting;
  return setting === true || hasFolder(task) ? 'claimed' : 'checked';
}

/** The witness's results come first. Where it is asked for, the author's own run can only count against a criterion. */
function testResults(snapshot: Snapshot, entry: TaskInChange, level: AcceptanceLevel): WitnessedProof[] {
  const witnessed = (snapshot.policy.witness && witnessOf(snapshot)?.criteria[entry.task.path]) || [];
  const recorded = currentRun(snapshot, entry)?.criteria ?? [];
  return [...witnessed, ...recorded.filter(({ failed }) => failed > 0 || !isWitnessLevel(level))];
}

/** A tick on a criterion claims it, and so does a plan whose last open step this change ticks. */
function tickFor({ ticked }: Criterion, { task, onBase }: TaskInChange): string | null {
  if (ticked) return 'its box is ticked';
  const completes = !isOutsideGit(task) && isFullyTicked(task) && !(onBase && isFullyTicked(onBase));
  return completes ? `every step of the plan is ticked (${task.boxes.length})` : null;
}

/** A claim counts only if this change writes its file, so a finished task's results cannot be reused. */
export function criterionStates(snapshot: Snapshot, entry: TaskInChange, setting: AcceptanceSetting): CriterionState[] {
  const { task, covers } = entry;
  const level = levelOf(snapshot, task, setting);
  const ticksCount = level === 'checked' || setting === 'note' || !hasFolder(task);
  const covered = covers && new Set(covers.map(criterionKey));
  const written = new Set([...new Set(task.claims.map(({ path }) => path))].filter((path) => writes(snapshot, path)));
  const fresh = task.claims.filter(({ path }) => isOutsideGit(task) || written.has(path));
  const claims = groupById(fresh, (claim) => claim.criterion);
  const proofs = groupById(testResults(snapshot, entry, level), (proof) => proof.id);
  return task.criteria.map((criterion) => {
    const key = criterionKey(criterion.id);
    if (covered && !covered.has(key)) return { criterion, status: 'open', proof: 'left for a later slice' };
    const state = criterionState(criterion, proofs.get(key) ?? [], claims.get(key) ?? []);
    if (state.status !== 'unproven') return state;
    const tick = ticksCount && !state.claim && tickFor(criterion, entry);
    if (tick) return { ...state, status: 'claimed', proof: tick };
    return level === 'checked' ? { ...state, status: 'open' } : state;
  });
}

export function criteriaSummaries(
  snapshot: Snapshot,
  entry: TaskInChange,
  setting: AcceptanceSetting = true,
): CriterionSummary[] {
  return criterionStates(snapshot, entry, setting).map(({ criterion: { id, text }, status, proof }) => ({
    id,
    text,
    status,
    proof,
  }));
}
