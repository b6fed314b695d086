import type { SnapshotFile } from '../../core/model/snapshot.ts';
import { sha256 } from '../../system/hash.ts';

const HEADER = 'warrant change digest v1\n';
const REMOVED = '-';

/**
 * SHA-256 of the header, then `<path> NUL <blob id, or "-" if removed> NUL` for each changed path that is not a task
 * record, in the order of the paths' UTF-8 bytes. A rename is a removal and an addition. Stored evidence depends on
 * these bytes, so a change to them needs a new version.
 */
export function changeDigest(files: SnapshotFile[]): string {
  const blobs = new Map<string, string>();
  const counted = files.filter((file) => file.role !== 'record');
  for (const file of counted) if (file.previousPath) blobs.set(file.previousPath, REMOVED);
  for (const file of counted) blobs.set(file.path, file.blob ?? REMOVED);
  const entries = [...blobs].map(([path, blob]) => Buffer.from(`${path}\0${blob}\0`)).sort(Buffer.compare);
  return sha256(Buffer.concat([Buffer.from(HEADER), ...entries]));
}
