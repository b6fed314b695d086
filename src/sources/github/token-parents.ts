import type { ParentAddress } from '../../core/model/policy.ts';
import type { ParentReply } from '../snapshot/policy-chain.ts';
import { connect, findToken } from './connect.ts';
import { GitHubError } from './errors.ts';
import { githubParents } from './parents.ts';

/** What GitHub says of a parent, or as a clause why it could not be asked. */
export async function fetchWithToken(address: ParentAddress): Promise<ParentReply | string> {
  if (!findToken()) return 'there is no GITHUB_TOKEN or GH_TOKEN';
  try {
    // Somebody who is offline should not wait for retries at every command.
    return await githubParents(connect(address.repository, process.env, { retryPausesMs: [] })).read(address);
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    return error.status ? `GitHub answered ${error.status}` : 'GitHub could not be reached';
  }
}
