// An earlier head's record, for a push that left the change as it was.
import { baseName, parentOf } from '../../../core/model/files.ts';
import type { WitnessFound } from '../../../core/model/witness.ts';
import { unique } from '../../../core/text/words.ts';
import { type Comparison, readEarlierHeads } from '../earlier-heads.ts';
import { InconsistentReply } from '../errors.ts';
import { type ArtifactSource, readRecordOf } from './artifact.ts';
import { type RunQuestion, readWitnessRun } from './runs.ts';

const MOST_HEADS = 3;
const MOST_SAMPLED_FILES = 10;

/** Newest first. Without push records, the pull request's commits and force-pushes are all that is known. */
function formerHeads({ state }: RunQuestion, { snapshot: { pull } }: Comparison): string[] {
  const known = [
    ...state.commits.map(({ commit }) => commit.oid),
    ...(pull.forcePushes ?? []).map(({ before }) => before),
  ];
  const heads = pull.pushes.length > 0 ? pull.pushes.map(({ after }) => after) : known;
  return unique(heads.reverse())
    .filter((head): head is string => head !== null && head !== pull.head)
    .slice(0, MOST_HEADS);
}

/** One batched request rules out nearly every push that edits code. */
async function mayHoldSameCode({ objects, snapshot }: Comparison, revision: string): Promise<boolean> {
  const sample = snapshot.files.filter(({ role }) => role !== 'record').slice(0, MOST_SAMPLED_FILES);
  const isSame = async ({ path, blob }: (typeof sample)[number]): Promise<boolean> => {
    const folder = await objects.treeAt({ revision, path: parentOf(path) }, 'names');
    return (folder.get(baseName(path))?.id ?? null) === blob;
  };
  try {
    return (await Promise.all(sample.map(isSame))).every(Boolean);
  } catch (error) {
    // GitHub no longer has that commit.
    if (error instanceof InconsistentReply) return false;
    throw error;
  }
}

/** The record's own digest will not do: code that has since been removed could have written any. */
async function heldSameChange(comparison: Comparison, head: string): Promise<boolean> {
  const { pull, files } = comparison.snapshot;
  const earlier = pull.earlierHeads[head] ?? (await readEarlierHeads(comparison, [head]))[head];
  const records = new Set(files.flatMap(({ path, role }) => (role === 'record' ? path : [])));
  return earlier?.differences.every((path) => records.has(path)) ?? false;
}

/** Only the newest finished run counts, and only if it succeeded: after a failure, the head's own run is awaited. */
export async function readEarlierRecord(
  question: RunQuestion & ArtifactSource,
  comparison: Comparison,
): Promise<WitnessFound | null> {
  const heads = formerHeads(question, comparison);
  const likely = await Promise.all(heads.map((head) => mayHoldSameCode(comparison, head)));
  for (const head of heads.filter((_, index) => likely[index])) {
    const run = await readWitnessRun(question, head);
    if (run?.status !== 'completed' || run.conclusion === 'action_required') continue;
    if (run.conclusion !== 'success' || !(await heldSameChange(comparison, head))) return null;
    const reading = await readRecordOf(question, run);
    const isOfThisChange =
      reading.state === 'found' && reading.record.change_digest === comparison.snapshot.changeDigest;
    return isOfThisChange ? { ...reading, link: run.html_url } : null;
  }
  return null;
}
