// A review has a state and a text. Where they differ, the one that permits less says what the review means.
import type { Refusal } from '../model/authority.ts';
import type { Command } from '../model/command.ts';
import type { CommandEvent, PullFacts, ReviewEvent } from '../model/pull.ts';
import { headAt } from './binding.ts';

/** Why a text with these commands is no approval of the merge at `head`. */
function reservationIn(commands: Command[], head: string | null): string | null {
  const block = commands.find(({ name }) => name === 'hold' || name === 'revoke');
  if (block) return `says \`/warrant ${block.name}\``;
  if (commands.some(({ name }) => name === 'mistyped')) return 'has a command that is not understood';
  const approvals = commands.filter((command) => command.name === 'approve');
  const ofMerge = approvals.filter(({ plan }) => !plan);
  if (approvals.length > 0 && ofMerge.length === 0) return 'approves only the plan';
  return ofMerge.some(({ sha }) => sha && !head?.startsWith(sha)) ? 'names another commit' : null;
}

/** Why an approving review is no approval. Every version of its text is asked, so that no edit turns it into one. */
export function overruledByText(pull: PullFacts, { state, texts = [], at, commit }: ReviewEvent): Refusal | null {
  if (state !== 'approved') return null;
  const head = headAt(pull, at) ?? commit;
  const reservations = texts.map((commands) => (commands ? reservationIn(commands, head) : 'cannot be read'));
  const [current, earlier] = [reservations.at(-1), reservations.find((each) => each !== null)];
  if (current) return { code: 'withdrawn', why: `its text ${current}` };
  return earlier ? { code: 'edited', why: `it was edited, and an earlier version of its text ${earlier}` } : null;
}

/** Why a command that permits something does not count in the review that holds it. */
export function overruledByReview({ review, command }: CommandEvent): Refusal | null {
  if (review?.dismissed) return { code: 'withdrawn', why: 'its review was dismissed' };
  return review?.state === 'changes_requested' && command.name === 'approve' && !command.plan
    ? { code: 'withdrawn', why: 'its review requests changes, and counts as that' }
    : null;
}
