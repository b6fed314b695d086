// No commit holds a description or an issue, so an act is bound to their text by time.
import type { Refusal } from '../model/authority.ts';
import { madeAt, type PersonEvent } from '../model/pull.ts';
import type { PullSnapshot } from '../model/snapshot.ts';
import { count, listOf, unique } from '../text/words.ts';
import type { Binding } from './binding.ts';

type EditRefusal = Refusal & { changes: string[] };

/** null if the plan's text is the one that the person saw. An edit in the act's own second counts as later. */
export function editsAfter({ pull, policy }: PullSnapshot, event: PersonEvent): EditRefusal | null {
  const at = madeAt(event);
  const edits = pull.planEdits ?? [];
  const changes = unique(edits.filter((edit) => edit.at >= at).flatMap((edit) => edit.changes));
  if (changes.length > 0)
    return { code: 'stale', why: `the plan was edited after it (${listOf(changes, 2)})`, changes };
  if (!edits.some((edit) => at - edit.at <= policy.settle_seconds)) return null;
  return {
    code: 'too_soon',
    why: `it came within ${count(policy.settle_seconds, 'second')} of an edit to the plan`,
    changes,
  };
}

/** One refusal that tells both what changed in the files and what changed in the plan. */
export function withEdits(ofFiles: Refusal | null, edits: EditRefusal | null, { head }: Binding): Refusal | null {
  if (!edits) return ofFiles;
  const { changes: plan, ...refusal } = edits;
  if (plan.length === 0) return ofFiles ?? refusal;
  if (!ofFiles?.since) return { ...refusal, since: { head, paths: [], plan } };
  return { ...refusal, why: `${ofFiles.why}; and ${refusal.why}`, since: { ...ofFiles.since, plan } };
}
