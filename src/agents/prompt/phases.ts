export const PHASES = ['classify', 'plan', 'approve-wait', 'execute', 'review', 'verify', 'handoff'] as const;
export type Phase = (typeof PHASES)[number];
