import type { CheckFacts } from '../../core/model/pull.ts';
import type { CheckProgress, CheckRunNode } from './check-query.ts';

const STATES: Record<string, CheckFacts['state']> = {
  SUCCESS: 'success',
  PENDING: 'running',
  EXPECTED: 'running',
  NEUTRAL: 'skipped',
  SKIPPED: 'skipped',
};

/** For a status's state or a conclusion. A word that is not known here is a failure. */
export function stateNamed(word: string | null): CheckFacts['state'] {
  return STATES[word ?? ''] ?? 'failure';
}

/** `WAITING` is a job that is held at a protected environment. */
export function checkStateOf({ status, conclusion }: CheckProgress): CheckFacts['state'] {
  if (status === 'COMPLETED') return stateNamed(conclusion);
  return status === 'WAITING' ? 'needs_approval' : 'running';
}

export function checkRunFacts(run: CheckRunNode): CheckFacts {
  const { app, workflowRun } = run.checkSuite;
  const facts = { name: run.name, app: app?.slug ?? null, state: checkStateOf(run), link: run.url };
  return workflowRun?.event === 'dynamic' ? { ...facts, service: workflowRun.workflow.name } : facts;
}
