import { WarrantError } from '../../core/model/problem.ts';
import type { GitHub } from '../../sources/github/client.ts';
import type { HostedAction } from './workflow-file.ts';

const COMMIT = /^[0-9a-f]{40}$/i;

/** `given` is OWNER/REPO@REF, maybe with a folder after REPO. The set-up works unpinned, so a refusal is no error. */
export async function findHostedAction(github: GitHub | null, given: string): Promise<HostedAction> {
  const [place = '', ref = ''] = given.split('@');
  if (COMMIT.test(ref)) return { given, commit: ref };
  const repository = place.split('/').slice(0, 2).join('/');
  try {
    const reply = await github?.get<{ sha?: string }>(`/repos/${repository}/commits/${encodeURIComponent(ref)}`);
    const sha = reply?.data.sha ?? '';
    return { given, commit: COMMIT.test(sha) ? sha : null };
  } catch (error) {
    if (!(error instanceof WarrantError)) throw error;
    return { given, commit: null };
  }
}
