// The branches that pull requests go into. A push to one of them can change verdicts.
import { WarrantError } from '../../core/model/problem.ts';
import { unique } from '../../core/text/words.ts';
import type { GitHub } from '../../sources/github/client.ts';
import type { Project } from './project.ts';
import { literally } from './workflow-file.ts';
import { type Workflow, wordsOf } from './workflows.ts';

interface ListedPull {
  base: { ref: string };
  head: { label: string; ref: string };
}

const LONG_LIVED = ['develop', 'development', 'staging', 'production', 'stable'];

/** Of the latest pull requests, leaving out the lower branches of stacks. The files do not depend on an answer. */
export async function readRecentBases(github: GitHub): Promise<string[]> {
  try {
    const { data: pulls } = await github.get<ListedPull[]>('~/pulls?state=all&per_page=100');
    const owner = github.repository.split('/')[0]?.toLowerCase();
    const isOwn = ({ head }: ListedPull): boolean => head.label.toLowerCase().startsWith(`${owner}:`);
    // A branch that is merged onwards again and again is there to stay.
    const isMergedOnce = (branch: string): boolean =>
      pulls.filter((pull) => pull.head.ref === branch && isOwn(pull)).length === 1;
    return unique(pulls.map(({ base }) => base.ref)).filter((branch) => !isMergedOnce(branch));
  } catch (error) {
    if (!(error instanceof WarrantError)) throw error;
    return [];
  }
}

/** As patterns for a trigger. One that starts with a wildcard would start a job for a push to any branch. */
export function basePatterns({ defaultBranch, branches }: Project, ci: Workflow[], recent: string[]): string[] {
  const existing = [...LONG_LIVED, ...recent].filter((branch) => branches.includes(branch));
  const named = ci
    .flatMap(({ on }) => [on.pull_request, on.pull_request_target])
    .flatMap((filters) => wordsOf(filters?.branches))
    .filter((pattern) => !/^[*!]/.test(pattern));
  return unique([...[defaultBranch, ...existing].map(literally), ...named]);
}
