/** What `warrant run` can be asked for: four documents, then the contract's stages in order. */
export const INTENTS = [
  'classify',
  'plan',
  'review',
  'handoff',
  'bind-context',
  'write-contract',
  'design',
  'select',
  'implement',
  'observe',
  'evaluate',
] as const;

export type Intent = (typeof INTENTS)[number];
