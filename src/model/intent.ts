/** Each intent of `warrant run`, and the role that it gives the Maid. Only the Executor may change code. */
export const ROLES = {
  classify: 'Classifier',
  plan: 'Planner',
  review: 'Reviewer',
  handoff: 'Reporter',
  'bind-context': 'Context Binder',
  'write-contract': 'Contract Writer',
  design: 'Transition Designer',
  select: 'Decision Support',
  implement: 'Executor',
  observe: 'Observer',
  evaluate: 'Evaluator',
} as const;

export type Intent = keyof typeof ROLES;

export const INTENTS: readonly Intent[] = Object.keys(ROLES) as Intent[];
