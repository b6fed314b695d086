import { getInput } from '@actions/core';
import { fileOfBytes } from '../../../core/model/files.ts';
import type { ParentAddress } from '../../../core/model/policy.ts';
import { orThrow } from '../../../core/model/problem.ts';
import { orgPolicyIn } from '../../../formats/policy/parent-address.ts';
import { connect } from '../../../sources/github/connect.ts';
import { githubParents } from '../../../sources/github/parents.ts';
import { type ParentReply, type ParentSource, remembering } from '../../../sources/snapshot/policy-chain.ts';

const WITHOUT_IT =
  "The witness runs without it. The gate refuses the record if the parent's `verification_profiles` or `test_paths` " +
  "were needed; set those in this repository's own policy.";

/**
 * This job runs the pull request's code, so it can be given no token for a private parent, which the App can read.
 * It judges nothing, and the gate compares what it ran with the whole policy.
 */
export function witnessParents(env: NodeJS.ProcessEnv): { parents: ParentSource; warnings: string[] } {
  const warnings: string[] = [];
  const withToken = { GITHUB_API_URL: env.GITHUB_API_URL, GITHUB_TOKEN: getInput('github-token') };
  async function read(address: ParentAddress): Promise<ParentReply> {
    const reply = await githubParents(connect(address.repository, withToken)).read(address);
    if (reply.ok) return reply;
    warnings.push(`${reply.problems[0]?.cause} ${WITHOUT_IT}`);
    return { ok: true, value: { file: fileOfBytes(address.path, new Uint8Array()), commit: '' } };
  }
  return { parents: remembering({ read, orgPolicy: orThrow(orgPolicyIn(env)) }), warnings };
}
