import type { Snapshot } from '../../core/model/snapshot.ts';
import { readPolicyFile } from '../snapshot/given-files.ts';
import { connect, parsePullReference } from './connect.ts';
import { githubParents } from './parents.ts';
import { type LoadedPull, loadPull } from './pull-snapshot.ts';

interface PullRequestOptions {
  tasks?: string[];
  policyFile?: string;
  env?: NodeJS.ProcessEnv;
  /** Told if it is merged or closed. */
  onEnded?(cause: string): void;
}

/** The facts of a live pull request. Nothing is written to GitHub. */
export async function pullSnapshot(
  reference: string,
  { tasks, policyFile, env, onEnded }: PullRequestOptions,
): Promise<Snapshot> {
  const { repository, number } = parsePullReference(reference);
  const github = connect(repository, env);
  const policy =
    policyFile === undefined ? undefined : await readPolicyFile(process.cwd(), policyFile, githubParents(github));
  const loaded = await loadPull(github, number, { gates: 'all', publishing: false, policy, tasks });
  const state = loaded.state.state.toLowerCase();
  if (state !== 'open')
    onEnded?.(
      `${repository}#${number} is ${state}, and against today's base its verdict may not be the one that it had.`,
    );
  return (loaded as LoadedPull).snapshot;
}
