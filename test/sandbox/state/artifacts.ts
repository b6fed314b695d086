import { createHash } from 'node:crypto';
import { zipSync } from 'fflate';
import { WITNESS_ARTIFACT, WITNESS_FILE } from '../../../src/core/model/witness.ts';
import type { Artifact, Suite, World } from './model.ts';
import { type RunOptions, type RunTarget, startRun, updateRun } from './workflow-runs.ts';

/** Bytes are stored as they are, so they can be a bad archive or an unzipped file. */
export type ArtifactContent = Record<string, string | Uint8Array> | Uint8Array;
/** What the listing says, where that is to differ from the truth. */
export type ArtifactClaims = Partial<Pick<Artifact, 'digest' | 'size' | 'expired'>>;

/** A record, the text of its file, the artifact's own bytes, or null for no artifact. */
export type Witnessed = object | string | Uint8Array | null;
export type WitnessOptions = RunOptions & ArtifactClaims & { artifact?: string };

const zipped = (files: Record<string, string | Uint8Array>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])));

export function upload(world: World, suite: Suite, name: string, content: ArtifactContent, claims?: ArtifactClaims) {
  const bytes = Buffer.from(content instanceof Uint8Array ? content : zipped(content));
  const { digest = `sha256:${createHash('sha256').update(bytes).digest('hex')}`, size, expired } = claims ?? {};
  const artifact: Artifact = {
    id: world.nextId(),
    suite,
    name,
    bytes,
    digest,
    size: size ?? bytes.length,
    expired: expired ?? false,
    at: world.now(),
  };
  world.artifacts.push(artifact);
  return artifact;
}

function contentOf(record: NonNullable<Witnessed>): ArtifactContent {
  if (record instanceof Uint8Array) return record;
  return { [WITNESS_FILE]: typeof record === 'string' ? record : JSON.stringify(record) };
}

/** A run of the witness's workflow. Its job fails if the record says `passed: false`, unless `state` says otherwise. */
export function fileWitness(world: World, target: RunTarget, record: Witnessed, options: WitnessOptions = {}) {
  const suite = startRun(world, target, {}, { workflow: 'Warrant witness', ...options, state: 'queued' });

  function finish(result: Witnessed, { state, artifact = WITNESS_ARTIFACT, ...claims }: WitnessOptions = {}): void {
    if (result !== null) upload(world, suite, artifact, contentOf(result), claims);
    const job = state ?? ((result as { passed?: boolean } | null)?.passed === false ? 'failure' : 'success');
    const hasJob = !['queued', 'action_required', 'startup_failure'].includes(job);
    updateRun(world, suite, hasJob ? { witness: job } : {}, job);
  }

  finish(record, options);
  return { id: suite.run?.id as number, finish };
}
