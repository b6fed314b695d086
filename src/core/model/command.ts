import type { Mode } from './mode.ts';
import type { GateId } from './verdict.ts';

/** A `/warrant` line of a comment. */
export type Command =
  | { name: 'approve'; plan: boolean; sha: string | null }
  | { name: 'hold' | 'emergency'; reason: string }
  | { name: 'mode'; mode: Mode; reason: string }
  | { name: 'waive'; gate: GateId; reason: string }
  | { name: 'explain'; gate: GateId | null }
  | { name: 'revoke' | 'unhold' | 'recheck' | 'help' }
  | { name: 'mistyped'; advice: string };
