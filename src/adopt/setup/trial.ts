// GitHub blocks `pull_request_target` in a public repository, so even a trial that only reports needs it allowed.
import { describeProblem, problemsOf, WarrantError } from '../../core/model/problem.ts';
import type { GitHub } from '../../sources/github/client.ts';
import type { SetupStep } from './apply.ts';
import { eventSteps } from './events.ts';
import { readRepository } from './settings.ts';
import type { Workflow } from './workflows.ts';

export interface TrialPlan {
  steps: SetupStep[];
  /** What is left for a person to do before the workflow can run. */
  todo: string[];
}

const WITH_TOKEN = "an admin's token, as in `GITHUB_TOKEN=$(gh auth token) warrant init`. That enforces nothing.";

function howToAllow(opening: string, cause?: unknown): TrialPlan {
  const todo = [
    ...(cause ? problemsOf(cause).map(describeProblem) : []),
    `${opening} GitHub does not start Warrant's workflow until \`pull_request_target\` is allowed for it.`,
    `To allow it, run this again with ${WITH_TOKEN}`,
  ];
  return { steps: [], todo };
}

/** Reads only. The files do not depend on GitHub, so whatever it refuses becomes advice. */
export async function planTrial(github: GitHub | null, workflow: Workflow): Promise<TrialPlan> {
  if (!workflow.on.pull_request_target) return { steps: [], todo: [] };
  if (!github) return howToAllow('If the repository is public,');
  try {
    const facts = await readRepository(github);
    if (!facts.isPublic || facts.isEnterpriseServer) return { steps: [], todo: [] };
    const steps = facts.isAdmin ? await eventSteps(github, facts, workflow) : null;
    return steps ? { steps, todo: [] } : howToAllow('The repository is public, so');
  } catch (error) {
    if (!(error instanceof WarrantError)) throw error;
    return howToAllow('If the repository is public,', error);
  }
}

/** Gives what is left to do afterwards. */
export async function applyTrial({ steps, todo }: TrialPlan): Promise<string[]> {
  try {
    for (const { run } of steps) await run();
    return todo;
  } catch (error) {
    if (!(error instanceof WarrantError)) throw error;
    return howToAllow('The repository is public, so', error).todo;
  }
}
