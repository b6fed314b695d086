import type { GitHub } from './client.ts';
import { GitHubError } from './errors.ts';
import { getPage, linkedQuery } from './paging.ts';

interface WorkflowPage {
  workflows: { path: string; state: string }[];
}

/** The state of each workflow, by its path; null for a token without `actions: read`. */
export async function readWorkflowStates(github: GitHub): Promise<Map<string, string> | null> {
  const states = new Map<string, string>();
  try {
    for (let page = 1, more = true; more; page += 1) {
      const reply = await getPage<WorkflowPage>(github, '~/actions/workflows', page);
      for (const { path, state } of reply.data.workflows) states.set(path, state);
      more = linkedQuery(reply, 'next') !== null;
    }
  } catch (error) {
    if (error instanceof GitHubError && [403, 404].includes(error.status)) return null;
    throw error;
  }
  return states;
}

/** The state of each workflow that GitHub will not start, by its path. A token without `actions: read` learns of none. */
export async function readDisabledWorkflows(github: GitHub): Promise<Map<string, string>> {
  const states = (await readWorkflowStates(github)) ?? [];
  return new Map([...states].filter(([, state]) => state.startsWith('disabled')));
}
