import { kindOfMode, type StoredFile } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import { POLICY_PATH } from '../../core/model/policy.ts';
import type { GitHubObjects } from './objects.ts';
import type { TipNode } from './pull-query.ts';

/** The policy file that a query brought with a commit; null if there is none. */
export async function policyFileOf(objects: GitHubObjects, { policy: entry }: TipNode): Promise<StoredFile | null> {
  if (!entry) return null;
  objects.learn(entry.object);
  const size = entry.object?.byteSize;
  const bytes = size !== undefined && size <= LIMITS.policyBytes ? await objects.bytes(entry.oid) : null;
  return { path: POLICY_PATH, kind: kindOfMode(entry.mode), blob: entry.oid, size: size ?? 0, bytes };
}
