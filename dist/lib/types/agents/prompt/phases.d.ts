export declare const PHASES: readonly ['classify', 'plan', 'approve-wait', 'execute', 'review', 'verify', 'handoff'];
export type Phase = (typeof PHASES)[number];
