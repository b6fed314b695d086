// The record that a finished run uploaded.
import { formatBytes, LIMITS } from '../../../core/model/limits.ts';
import {
  refusedRecord,
  WITNESS_ARTIFACT,
  WITNESS_FILE,
  type WitnessLacking,
  type WitnessReading,
} from '../../../core/model/witness.ts';
import { CUT_SHORT, readWitnessRecord } from '../../../formats/witness.ts';
import { sha256 } from '../../../system/hash.ts';
import type { GitHub } from '../client.ts';
import { GONE, TOO_LARGE } from '../download.ts';
import { onRefusal } from '../errors.ts';
import type { ObjectCache } from '../objects.ts';
import { allListed } from '../paging.ts';
import type { WorkflowRun } from './runs.ts';
import { unpack } from './unpack.ts';

export interface Artifact {
  id: number;
  name: string;
  size_in_bytes: number;
  expired: boolean;
  created_at: string | null;
  digest?: string | null;
  workflow_run?: { id?: number; head_sha?: string } | null;
}

export interface ArtifactSource {
  github: GitHub;
  cache?: ObjectCache;
}

const MISSING = refusedRecord(
  'witness_missing',
  `The witness's run has no artifact \`${WITNESS_ARTIFACT}\`: it was never uploaded, or was deleted.`,
);
const EXPIRED = refusedRecord(
  'witness_expired',
  "The witness's record has expired.",
  "Run the witness's workflow again. If GitHub no longer offers that, push, or close and reopen the pull request.",
);
const OVERSIZED = refusedRecord(
  'witness_too_large',
  `The witness's artifact is over the limit of ${formatBytes(LIMITS.witnessBytes)}.`,
  'Have the workflow upload only the record that Warrant wrote, as a zip archive.',
);

function runFailed({ conclusion }: WorkflowRun, how: string): WitnessLacking {
  const reason = `The witness's run ended as \`${conclusion}\`, ${how}.`;
  const next =
    'Open the run and run it again, or fix the cause and push. If the branch is older than the witness, update it.';
  return refusedRecord('witness_run_failed', reason, next);
}

/** A re-run can leave two of one name, and ids need not follow time. */
async function newestArtifact(github: GitHub, run: WorkflowRun): Promise<Artifact | undefined> {
  const listed = await allListed<Artifact>(github, `~/actions/runs/${run.id}/artifacts`, 'artifacts').catch(
    onRefusal([404, GONE], []),
  );
  return listed
    .filter(({ name }) => name === WITNESS_ARTIFACT || name === WITNESS_FILE)
    .sort((a, b) => Date.parse(b.created_at ?? '') - Date.parse(a.created_at ?? '') || b.id - a.id)[0];
}

async function bytesOf(
  { github, cache }: ArtifactSource,
  { repository }: WorkflowRun,
  { id, digest, expired, size_in_bytes: size }: Artifact,
): Promise<Buffer | WitnessLacking> {
  if (expired) return EXPIRED;
  if (size > LIMITS.witnessBytes) return OVERSIZED;
  const key = `${github.repository} artifact ${id} ${digest}`;
  const kept = cache?.get(key);
  if (kept instanceof Uint8Array) return Buffer.from(kept.buffer, kept.byteOffset, kept.byteLength);
  // By the repository's name of today, since an old one would be answered with a redirect of its own.
  const bytes = await github
    .download(`/repos/${repository.full_name}/actions/artifacts/${id}/zip`, LIMITS.witnessBytes)
    .catch(onRefusal([404, GONE], EXPIRED))
    .catch(onRefusal([TOO_LARGE], OVERSIZED));
  if ('state' in bytes) return bytes;
  if (digest && sha256(bytes) !== digest) return CUT_SHORT;
  cache?.set(key, bytes);
  return bytes;
}

export async function readRecordOf(source: ArtifactSource, run: WorkflowRun): Promise<WitnessReading> {
  const succeeded = run.conclusion === 'success';
  const artifact = await newestArtifact(source.github, run);
  if (!artifact) return succeeded ? MISSING : runFailed(run, 'and left no record');
  const packed = await bytesOf(source, run, artifact);
  const bytes = 'state' in packed ? packed : await unpack(packed);
  if ('state' in bytes) return bytes;
  const read = readWitnessRecord(bytes);
  if ('state' in read) return read;
  const { record } = read;
  if (record.head !== run.head_sha) {
    const [seen, needed] = [record.head, run.head_sha].map((commit) => commit.slice(0, 12));
    return refusedRecord(
      'witness_other_head',
      `The witness's record is of the commit ${seen}, and its run of ${needed}.`,
      "Have the workflow check out the pull request's head and upload the record that Warrant wrote, then push.",
    );
  }
  if (record.passed && !succeeded) return runFailed(run, 'though its record says that it passed');
  return { state: 'found', record, hash: sha256(bytes) };
}
