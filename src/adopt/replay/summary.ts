import { GATES } from '../../core/gates/registry.ts';
import { MODES, type Mode } from '../../core/model/mode.ts';
import type { GateId } from '../../core/model/verdict.ts';

interface Change {
  commit: string;
  date: string;
  title: string;
  pull_request: number | null;
}

export interface JudgedChange extends Change {
  outcome: 'passed' | 'blocked';
  mode: Mode;
  mode_reason: string;
  tasks: string[];
  /** The first obstruction of each gate that fails. */
  blocked_by: { gate: GateId; code: string; reason: string }[];
}

export interface UnevaluatedChange extends Change {
  outcome: 'not_evaluated';
  error: string;
}

export type ReplayedChange = JudgedChange | UnevaluatedChange;

/** What `warrant replay --format json` prints. Every share is of `total`. */
export interface Replay {
  schema_version: 1;
  base: string;
  /** Where the policy came from, in words. */
  policy: string;
  total: number;
  passed: number;
  blocked: number;
  not_evaluated: number;
  modes: { mode: Mode; changes: number; blocked: number; share: number }[];
  /** Those that blocked anything, the most first. */
  gates: { gate: GateId; blocked: number; share: number; commits: string[] }[];
  not_judged: GateId[];
  partly_judged: { gate: GateId; because: string }[];
  /** Newest first. */
  changes: ReplayedChange[];
}

export function isJudged(change: ReplayedChange): change is JudgedChange {
  return change.outcome !== 'not_evaluated';
}

export function summarise(base: string, policy: string, changes: ReplayedChange[]): Replay {
  const judged = changes.filter(isJudged);
  const blocked = judged.filter(({ outcome }) => outcome === 'blocked');
  const share = (amount: number): number => Math.round((amount / changes.length) * 10_000) / 10_000 || 0;
  const commitsByGate = new Map<GateId, string[]>();
  for (const { commit, blocked_by: obstructions } of blocked) {
    for (const { gate } of obstructions) {
      if (!commitsByGate.has(gate)) commitsByGate.set(gate, []);
      commitsByGate.get(gate)?.push(commit);
    }
  }
  return {
    schema_version: 1,
    base,
    policy,
    total: changes.length,
    passed: judged.length - blocked.length,
    blocked: blocked.length,
    not_evaluated: changes.length - judged.length,
    modes: MODES.map((mode) => {
      const amount = (list: JudgedChange[]): number => list.filter((change) => change.mode === mode).length;
      return { mode, changes: amount(judged), blocked: amount(blocked), share: share(amount(judged)) };
    }),
    gates: [...commitsByGate]
      .map(([gate, commits]) => ({ gate, blocked: commits.length, share: share(commits.length), commits }))
      .sort((a, b) => b.blocked - a.blocked),
    not_judged: GATES.filter(({ needsGitHub }) => needsGitHub).map(({ id }) => id),
    partly_judged: GATES.flatMap(({ id, missedInReplay: because }) => (because ? [{ gate: id, because }] : [])),
    changes,
  };
}

/** The changes that a gate blocked, each with the gate's reason. */
export function behind({ changes }: Replay, gate: GateId): { change: JudgedChange; reason: string }[] {
  return changes
    .filter(isJudged)
    .flatMap((change) =>
      change.blocked_by.filter((each) => each.gate === gate).map(({ reason }) => ({ change, reason })),
    );
}
