import { plan } from '../../core/gates/plan.ts';
import { GATES } from '../../core/gates/registry.ts';
import { MODES, type Mode } from '../../core/model/mode.ts';
import type { Policy, PresetName } from '../../core/model/policy.ts';
import type { GateId } from '../../core/model/verdict.ts';
import type { RuleSummary } from '../../generated/verdict.ts';
import type { PolicyUnderTest } from './variants.ts';

export interface ChangeFacts {
  commit: string;
  date: string;
  title: string;
  pull_request: number | null;
  /** What stood for its description. `missing` is a pull request whose messages in git say next to nothing. */
  description: 'github' | 'git' | 'missing';
}

export interface JudgedOutcome {
  outcome: 'passed' | 'blocked';
  mode: Mode;
  mode_reason: string;
  tasks: string[];
  /** The first obstruction of each gate that fails. */
  blocked_by: { gate: GateId; code: string; reason: string }[];
  /** Those that fire, and those that git cannot decide. */
  rules?: Pick<RuleSummary, 'name' | 'status'>[];
}

export type MergeOutcome = JudgedOutcome | { outcome: 'not_evaluated'; error: string };

/** Its own outcome is that of the policy as it is written. */
export type ReplayedChange = ChangeFacts & MergeOutcome & { presets: Partial<Record<PresetName, MergeOutcome>> };
export type JudgedChange = ReplayedChange & JudgedOutcome;

/** How the merges fared under one policy. Every share is of all the merges. */
export interface ReplayFigures {
  preset: PresetName;
  passed: number;
  blocked: number;
  /** Those of the blocked that lack only a plan, which their missing description may have held. */
  blocked_without_description: number;
  not_evaluated: number;
  modes: { mode: Mode; changes: number; blocked: number; share: number }[];
  /** Those that blocked anything, the most first. */
  gates: { gate: GateId; blocked: number; share: number; commits: string[] }[];
}

/** What `warrant replay --format json` prints. */
export interface Replay extends ReplayFigures {
  schema_version: 1;
  base: string;
  /** Where the policy came from, in words. */
  policy: string;
  total: number;
  /** The policy with `preset` set to each, its own first. */
  presets: ReplayFigures[];
  descriptions: Record<ChangeFacts['description'], number> & { asked_github: boolean; error: string | null };
  not_judged: GateId[];
  partly_judged: { gate: GateId; because: string }[];
  /** Newest first. */
  changes: ReplayedChange[];
}

interface ReplaySetting extends PolicyUnderTest {
  base: string;
  policySource: string;
  askedGitHub: boolean;
  /** Why descriptions could not be read there. */
  failure: string | null;
}

export function isJudged<Each extends MergeOutcome>(change: Each): change is Each & JudgedOutcome {
  return change.outcome !== 'not_evaluated';
}

function figuresOf({ preset, modes }: Policy, changes: ReplayedChange[]): ReplayFigures {
  const judged = changes.flatMap(({ commit, description, presets: { [preset]: outcome } }) =>
    outcome && isJudged(outcome) ? [{ commit, description, ...outcome }] : [],
  );
  const blocked = judged.filter(({ outcome }) => outcome === 'blocked');
  const undescribed = blocked.filter(
    ({ description, mode, blocked_by: obstructions }) =>
      description === 'missing' &&
      modes[mode].plan_sources.includes('description') &&
      obstructions.every(({ gate }) => gate === plan.id),
  );
  const share = (amount: number): number => Math.round((amount / changes.length) * 10_000) / 10_000 || 0;
  const commitsByGate = new Map<GateId, string[]>();
  for (const { commit, blocked_by: obstructions } of blocked) {
    for (const { gate } of obstructions) {
      if (!commitsByGate.has(gate)) commitsByGate.set(gate, []);
      commitsByGate.get(gate)?.push(commit);
    }
  }
  return {
    preset,
    passed: judged.length - blocked.length,
    blocked: blocked.length,
    blocked_without_description: undescribed.length,
    not_evaluated: changes.length - judged.length,
    modes: MODES.map((mode) => {
      const amount = (list: JudgedOutcome[]): number => list.filter((change) => change.mode === mode).length;
      return { mode, changes: amount(judged), blocked: amount(blocked), share: share(amount(judged)) };
    }),
    gates: [...commitsByGate]
      .map(([gate, commits]) => ({ gate, blocked: commits.length, share: share(commits.length), commits }))
      .sort((a, b) => b.blocked - a.blocked),
  };
}

export function summarise(setting: ReplaySetting, changes: ReplayedChange[]): Replay {
  const own = figuresOf(setting.policy, changes);
  const from = (source: ChangeFacts['description']): number =>
    changes.filter(({ description }) => description === source).length;
  return {
    schema_version: 1,
    base: setting.base,
    policy: setting.policySource,
    total: changes.length,
    ...own,
    presets: [own, ...setting.variants.map((variant) => figuresOf(variant, changes))],
    descriptions: {
      github: from('github'),
      git: from('git'),
      missing: from('missing'),
      asked_github: setting.askedGitHub,
      error: setting.failure,
    },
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
