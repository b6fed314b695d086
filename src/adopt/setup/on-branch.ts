// What of the set-up has reached a branch on GitHub, as `init --enforce` and `doctor` read it.
import { posix } from 'node:path';
import { fileOfBytes } from '../../core/model/files.ts';
import { POLICY_PATH, type Policy } from '../../core/model/policy.ts';
import type { Parsed } from '../../core/model/problem.ts';
import { decodeBytes } from '../../core/text/decode.ts';
import type { GitHub } from '../../sources/github/client.ts';
import { onRefusal } from '../../sources/github/errors.ts';
import { githubParents } from '../../sources/github/parents.ts';
import { loadPolicy } from '../../sources/snapshot/policy-chain.ts';
import { findGateJob, localManifests, parseWorkflow } from './workflows.ts';

/** null when the branch has no such file. */
export async function fileOnBranch(github: GitHub, path: string, branch: string): Promise<Buffer | null> {
  const address = `~/contents/${path.split('/').map(encodeURIComponent).join('/')}?ref=${encodeURIComponent(branch)}`;
  const reply = await github.get<{ content?: string }>(address).catch(onRefusal([404], null));
  return reply && Buffer.from(reply.data.content ?? '', 'base64');
}

export async function policyOnBranch(github: GitHub, branch: string): Promise<Parsed<Policy>> {
  const bytes = await fileOnBranch(github, POLICY_PATH, branch);
  return loadPolicy(bytes && fileOfBytes(POLICY_PATH, bytes), githubParents(github));
}

/** A file of the right name is not enough: there it must run Warrant, and find the Action. */
export async function gateRunsOnBranch(github: GitHub, path: string, branch: string): Promise<boolean> {
  const bytes = await fileOnBranch(github, path, branch);
  const text = bytes && decodeBytes(path, bytes);
  const workflow = text?.ok ? parseWorkflow(path, text.value) : [];
  const gate = Array.isArray(workflow) ? null : findGateJob([workflow]);
  if (!gate) return false;
  const manifests = localManifests(gate);
  for (const manifest of manifests) if (await fileOnBranch(github, posix.normalize(manifest), branch)) return true;
  return manifests.length === 0;
}
