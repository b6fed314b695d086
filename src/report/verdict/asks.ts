// Who has to do what: the verdict's obstructions, by party and by act.
import type { Obstruction, Verdict } from '../../core/model/verdict.ts';
import { GATE_FACTS } from '../../generated/gate-facts.ts';
import { isFile } from './findings.ts';
import { byUrgency } from './marks.ts';

export const OWNERS: Record<Obstruction['owner'], 'author' | 'Brain'> = { maid: 'author', brain: 'Brain' };

/** A check that is still running is the author's in the verdict, but asks nothing of anyone. */
const PARTIES = ['author', 'Brain', 'checks'] as const;
export type Party = (typeof PARTIES)[number];

export interface Move {
  party: Party;
  /** It only waits, and something else fails. */
  later: boolean;
  obstructions: Obstruction[];
}

/** One act, and every finding that it settles. */
export interface WantedAct {
  /** The finding that says what to do. */
  act: Obstruction;
  findings: Obstruction[];
}

const SHOWN_PER_GATE = 3;
export const ASKS_FOR_MERGE_APPROVAL: readonly string[] = [
  'approval_needed',
  'floor_brain_needed',
  'rule_brain_needed',
  'authority_needed',
  'owner_needed',
];

/** While one of these is the Brain's move, asking for an approval as well would ask twice, or in vain. */
const AHEAD_OF_APPROVAL: readonly string[] = ['too_few_brains', 'changes_requested'];

function isAheadOfApproval({ code, owner }: Obstruction): boolean {
  return owner === 'brain' && AHEAD_OF_APPROVAL.includes(code);
}

function isFromCi({ gate }: Obstruction): boolean {
  return GATE_FACTS[gate].owner === 'ci';
}

function needsAnyCheck({ code }: Obstruction): boolean {
  return code === 'check_needed';
}

export function isAboutWitness({ code }: Obstruction): boolean {
  return code.startsWith('witness_');
}

function partyOf(finding: Obstruction): Party {
  const { status, owner } = finding;
  const isAboutCi = isFromCi(finding) || needsAnyCheck(finding) || isAboutWitness(finding);
  return isAboutCi && status === 'waiting' && owner === 'maid' ? 'checks' : OWNERS[owner];
}

function isMadeInBrowser({ command, snippet, paths }: Obstruction): boolean {
  if (snippet) return true;
  return command ? command.startsWith('/') : !paths.some(isFile);
}

/** Each party once. What fails comes first, and the author before the Brain, whose approval a push would void. */
export function movesOf({ obstructions: all, stage }: Verdict): Move[] {
  // That some check must succeed adds nothing to a finding on the checks themselves.
  const obstructions = all.some(isFromCi) ? all.filter((each) => !needsAnyCheck(each)) : all;
  const fails = ({ status }: Obstruction): boolean => status === 'fail';
  const browserFirst = (a: Obstruction, b: Obstruction): number =>
    Number(isMadeInBrowser(b)) - Number(isMadeInBrowser(a));
  // Until there is code, the plan's approval is what is wanted, wherever it is given.
  const ordered = byUrgency(stage === 'plan' ? obstructions : obstructions.toSorted(browserFirst));
  const moves = PARTIES.map((party) => {
    const own = ordered.filter((each) => partyOf(each) === party);
    return { party, later: obstructions.some(fails) && !own.some(fails), obstructions: own };
  });
  return moves.filter((move) => move.obstructions.length > 0).sort((a, b) => Number(a.later) - Number(b.later));
}

export function awaitsApproval({ status, owner, code }: Obstruction): boolean {
  const isApproval = code.startsWith('approval_') || ASKS_FOR_MERGE_APPROVAL.includes(code);
  return isApproval && status === 'waiting' && owner === 'brain';
}

export function isStaleApproval({ code }: Obstruction): boolean {
  return code === 'approval_stale' || code === 'approval_voided';
}

/** Whether an approval is asked for that was given before. */
export function needsFreshApproval({ obstructions, changed_since: since = [] }: Verdict): boolean {
  return obstructions.some((each) => isStaleApproval(each) || (since.length > 0 && awaitsApproval(each)));
}

/** Approving the merge approves the plan too. A plan with no code yet asks for its own approval, to let work begin. */
function isSettledBy(approval: Obstruction, finding: Obstruction, { stage }: Verdict): boolean {
  if (finding.code === 'approval_unbacked') return stage === 'change';
  return awaitsApproval(finding) && (finding.gate === approval.gate || ASKS_FOR_MERGE_APPROVAL.includes(finding.code));
}

export function asksOf(findings: Obstruction[], verdict: Verdict): WantedAct[] {
  const [approval] = [...AHEAD_OF_APPROVAL, ...ASKS_FOR_MERGE_APPROVAL].flatMap(
    (code) => findings.find((each) => each.code === code && (awaitsApproval(each) || isAheadOfApproval(each))) ?? [],
  );
  const asks = new Map<string, WantedAct>();
  for (const finding of findings) {
    const act = approval && isSettledBy(approval, finding, verdict) ? approval : finding;
    const key = JSON.stringify([act.status, act.next_needed_decision, act.command, act.snippet]);
    const ask = asks.get(key) ?? { act, findings: [] };
    ask.findings.push(finding);
    asks.set(key, ask);
  }
  return [...asks.values()];
}

/** A few findings of each gate come first, so that a flood from one gate hides no other. */
export function spread(findings: Obstruction[]): { first: Obstruction[]; rest: Obstruction[] } {
  const seen = new Map<string, number>();
  const first: Obstruction[] = [];
  const rest: Obstruction[] = [];
  for (const finding of findings) {
    const earlier = seen.get(finding.gate) ?? 0;
    seen.set(finding.gate, earlier + 1);
    // The request for approval follows the attempts that did not count, and must not be folded behind them.
    (earlier < SHOWN_PER_GATE || finding.code === 'approval_needed' ? first : rest).push(finding);
  }
  return { first, rest };
}
