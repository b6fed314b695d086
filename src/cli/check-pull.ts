import { type LoadedPull, loadPull } from '../github/pull-snapshot.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { readPolicyFile } from '../policy/local-file.ts';
import { connect, parsePullReference } from './github.ts';

interface PullRequestOptions {
  tasks?: string[];
  policyFile?: string;
  env?: NodeJS.ProcessEnv;
}

/** The facts of a live pull request. Nothing is written to GitHub. */
export async function pullSnapshot(
  reference: string,
  { tasks, policyFile, env }: PullRequestOptions,
): Promise<Snapshot> {
  const { repository, number } = parsePullReference(reference);
  const policy = policyFile === undefined ? undefined : readPolicyFile(process.cwd(), policyFile);
  const loaded = await loadPull(connect(repository, env), number, { gates: 'all', publishing: false, policy, tasks });
  return (loaded as LoadedPull).snapshot;
}
