import { allNames, type StoredFile } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import { OWNERS_PATHS, type Ownership } from '../../core/model/owners.ts';
import type { ChangeSource } from '../../core/model/source.ts';
import { ownedAmong } from '../../formats/code-owners/owned-files.ts';
import { readCodeOwners } from '../../formats/code-owners/read.ts';

export function ownershipIn(file: StoredFile | null, paths: string[]): Ownership | null {
  if (!file) return null;
  const { rules, ...read } = readCodeOwners(file);
  return { ...read, changed: ownedAmong(rules, paths), dropped: [] };
}

/** From the commit that holds the policy, so that no change names its own owners. */
export async function readOwnership({ read, trusted, files }: ChangeSource): Promise<Ownership | null> {
  const places = OWNERS_PATHS.map((path) => ({ revision: trusted, path }));
  const found = await read({ files: places, maxBytes: LIMITS.ownersBytes });
  return ownershipIn(found.files.find((file) => file !== null) ?? null, allNames(files));
}
