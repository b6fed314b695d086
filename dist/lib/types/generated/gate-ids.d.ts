import type { GateId } from './verdict.js';
export declare const GATE_IDS: readonly GateId[];
