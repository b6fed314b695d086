export const PLAN = 'plan.md';
export const CONTRACT = 'contract.yml';
export const CANDIDATE = 'candidate.md';
export const APPROVAL = 'approvals/c3.json';
export const EVIDENCE = 'evidence/run.json';
export const RESULT = 'result.json';
export const HANDOFF = 'handoff.md';
export const ACCEPTANCE_RESULT = 'acceptance-result.json';

export const REVIEW_FILES = {
  self: 'review-self.md',
  plan: 'review-plan.md',
  optimization: 'review-optimization.md',
  external: 'review-external.md',
  release: 'release-check.md',
} as const;

/** OpenSpec's `specs/<capability>/spec.md`, at any depth. */
export function isDeltaSpec(pathInsideFolder: string): boolean {
  const name = pathInsideFolder.toLowerCase();
  return name.startsWith('specs/') && name.endsWith('/spec.md');
}

/** Whether a reader may ask for this file's content. Every other file is only listed. */
export function needsBytes(pathInsideFolder: string): boolean {
  const name = pathInsideFolder.toLowerCase();
  if (!name.includes('/')) return /\.(?:md|ya?ml|json)$/.test(name);
  return name === APPROVAL || name === EVIDENCE || isDeltaSpec(name);
}
