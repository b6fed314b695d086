// Why some owned files are not approved yet.
import { howToApprove } from '../approvals/approval-state.ts';
import { comparisonLink } from '../approvals/binding.ts';
import { type OwnerBar, ownerBars, owns } from '../approvals/owners.ts';
import { isAnswered, latestReviews } from '../approvals/reviews.ts';
import type { OwnerAct } from '../model/authority.ts';
import type { Finding } from '../model/gate.ts';
import { isTeam, type OwnedFiles } from '../model/owners.ts';
import type { PullSnapshot, Snapshot } from '../model/snapshot.ts';
import { count, listOf, unique } from '../text/words.ts';

const MOST_EXPLAINED = 3;
const MOST_NAMED = 3;

type OwnersAsk = Pick<Finding, 'next' | 'command'>;

/** Many files are only counted, since the report lists a finding's paths below it. */
function ownedBy({ owners, paths }: OwnedFiles): string {
  const files = paths.length > MOST_NAMED ? count(paths.length, 'changed file') : listOf(paths);
  return `${files} ${paths.length === 1 ? 'is' : 'are'} owned by ${listOf(owners, 5)}`;
}

/** One sentence for all who are waited for, since a headline has room for no more. */
export function askOfOwners(snapshot: Snapshot, waiting: OwnedFiles[]): OwnersAsk {
  const who = listOf(unique(waiting.map(({ owners }) => listOf(owners, 3, 'or'))), 4);
  const { how, command } = howToApprove(snapshot, 'merge');
  const way = command === '/warrant approve' ? `approve them by review or by \`${command}\`` : how;
  return { next: `${who} must read the files that they own, and ${way}.`, command };
}

export function approvalNeeded(files: OwnedFiles, ask: OwnersAsk, more: string[] = []): Finding {
  const reason = [`${ownedBy(files)}, and no owner has approved.`, ...more].join(' ');
  return { status: 'waiting', code: 'owner_needed', paths: files.paths, reason, ...ask };
}

function nobodyCanApprove({ ownership }: Snapshot, files: OwnedFiles, bars: OwnerBar[]): Finding {
  const whys = bars.slice(0, 5).map(({ why }) => why);
  return {
    status: 'waiting',
    code: 'no_owner_can_approve',
    paths: files.paths,
    reason: `${ownedBy(files)}, and no owner can approve: ${whys.join('; ')}.`,
    next: `Waive \`owners\` for this change, or first merge a change to ${ownership?.path} that names another owner.`,
    command: '/warrant waive owners <reason>',
  };
}

/** It fails only where no owner is named by login, since the approval of one who is would clear the files. */
function cannotVerify({ owners, paths }: OwnedFiles, login: string, why: string): Finding {
  return {
    status: owners.every(isTeam) ? 'fail' : 'waiting',
    code: 'cannot_verify',
    paths,
    reason: `Warrant cannot verify whether ${login} may approve ${listOf(paths)} as an owner: ${why}.`,
    next: 'Correct the name, give the token that permission, or name the owners by login in CODEOWNERS.',
  };
}

/** For a pull request: what stands between each group of files and its owners' approval. */
export function unapprovedFindings(snapshot: PullSnapshot, acts: OwnerAct[], waiting: OwnedFiles[]): Finding[] {
  const { pull, policy } = snapshot;
  const barOf = ownerBars(snapshot);
  const able = (files: OwnedFiles): string[] => files.owners.filter((owner) => !barOf(owner));
  const askable = waiting.map((files) => ({ ...files, owners: able(files) })).filter(({ owners }) => owners.length > 0);
  const ask = askOfOwners(snapshot, askable);
  const latest = [...new Map(acts.map((act) => [act.event.actor.login, act])).values()];
  const objections = latestReviews(snapshot).filter(
    (review) => review.state === 'changes_requested' && !review.dismissal && !isAnswered(snapshot, review),
  );
  return waiting.flatMap((files): Finding[] => {
    const bars = files.owners.flatMap((owner) => barOf(owner) ?? []);
    // Whoever changes their own files needs no note to say so.
    if (policy.code_owners === 'note' && bars.some(({ ownWork }) => ownWork)) return [];
    if (able(files).length === 0) return [nobodyCanApprove(snapshot, files, bars)];
    const objector = objections.find(
      ({ actor }) => owns(pull, actor.login, files) === true && !barOf(`@${actor.login}`),
    );
    if (objector) {
      const reason = `${ownedBy(files)}, and ${objector.actor.login} requested changes.`;
      const next = 'Make the changes and ask for a new review.';
      return [{ status: 'waiting', code: 'owner_objects', owner: 'maid', paths: files.paths, reason, next }];
    }
    const doubts = latest.flatMap(({ event: { actor }, refusal }) => {
      const answer = owns(pull, actor.login, files);
      const why = refusal ? answer !== false && refusal.code === 'cannot_verify' && refusal.why : answer;
      return typeof why === 'string' ? [cannotVerify({ ...files, owners: able(files) }, actor.login, why)] : [];
    });
    // Somebody approved who may be an owner, and a note would only ask for a permission that nothing needs.
    if (policy.code_owners === 'note' && doubts.length > 0) return [];
    const refused = latest
      .filter(
        ({ event, refusal }) => refusal?.code !== 'cannot_verify' && owns(pull, event.actor.login, files) === true,
      )
      .slice(-MOST_EXPLAINED);
    const whys = refused.map(
      ({ via, event, refusal }) => `The ${via} by ${event.actor.login} does not count: ${refusal?.why}.`,
    );
    const since = refused.findLast(({ refusal }) => refusal?.since?.paths.length)?.refusal?.since;
    const link = since && comparisonLink(pull, since.head);
    return [...doubts.slice(-1), { ...approvalNeeded(files, ask, whys), link }];
  });
}
