import { kindOfMode, type StoredFile } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import { POLICY_PATH } from '../../core/model/policy.ts';
import type { GitHubObjects } from './objects.ts';
import type { TipFile, TipNode } from './pull-query.ts';

/** A file that a query brought with a commit. It costs a request only if GraphQL cut its text short. */
export async function tipFileOf(
  objects: GitHubObjects,
  entry: TipFile,
  path: string,
  maxBytes: number,
): Promise<StoredFile> {
  objects.learn(entry.object);
  const size = entry.object?.byteSize;
  const bytes = size !== undefined && size <= maxBytes ? await objects.bytes(entry.oid) : null;
  return { path, kind: kindOfMode(entry.mode), blob: entry.oid, size: size ?? 0, bytes };
}

/** null if the commit has none. */
export async function policyFileOf(objects: GitHubObjects, { policy }: TipNode): Promise<StoredFile | null> {
  return policy ? tipFileOf(objects, policy, POLICY_PATH, LIMITS.policyBytes) : null;
}
