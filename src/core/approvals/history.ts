import type { Refusal } from '../model/authority.ts';
import { sameLogin } from '../model/login.ts';
import type { CommandEvent, PersonEvent, PullEvent, ResetEvent } from '../model/pull.ts';
import type { PullSnapshot } from '../model/snapshot.ts';
import { sameName } from '../text/words.ts';
import { headAt } from './binding.ts';
import { revokedLabel } from './mirror-labels.ts';
import { type Permissions, permissionsOf } from './people.ts';
import { overruledByReview, overruledByText } from './review-text.ts';
import { type Revocation, revocationsIn } from './revocations.ts';

// A signature dated ahead could be posted again after a revocation and seem newer than it.
const CLOCK_SKEW_SECONDS = 2;

export const RESETS: Record<ResetEvent['cause'], string> = {
  base: 'the base branch changed after it, or was force-pushed',
  tasks: 'the tasks that the pull request names changed after it',
  erased: 'the description was edited after it, and GitHub does not have every version',
};

/** The questions that every kind of act asks of the pull request's events. */
export interface History extends Permissions {
  snapshot: PullSnapshot;
  events: PullEvent[];
  /** Reviews and removals of labels, which are all that can undo an approval but a revocation. */
  withdrawals: PullEvent[];
  revocations: Map<string, Revocation>;
  /** Whether `event` came after `other`. A signed command dates from its signature. */
  follows(event: PullEvent, other: PullEvent): boolean;
  /** null if the event may lift a block or grant something. */
  permits(event: PersonEvent): Refusal | null;
  /** null if the command may block, as it does when it cannot be read whether its author is a Brain. */
  blocks(event: CommandEvent): Refusal | null;
  /** Why an act that was valid has been taken back, by a reset or by its own author. */
  takenBack(event: PersonEvent): Refusal | null;
}

function signatureFault({ policy, pull }: PullSnapshot, event: PersonEvent): string | null {
  const signature = event.kind === 'command' ? event.signature : undefined;
  if (!signature) return policy.require_signature ? 'the policy counts only signed commands' : null;
  if ('fault' in signature) return signature.fault;
  if (!sameLogin(signature.signer, event.actor.login))
    return `it was signed by ${signature.signer} and posted by somebody else`;
  if (signature.at > event.at + CLOCK_SKEW_SECONDS) return 'its signature is dated after the comment';
  const heads = [headAt(pull, event.at), headAt(pull, event.at - 1)].filter((head) => head !== null);
  const fits = heads.length > 0 ? heads.includes(signature.head) : pull.commitIds.includes(signature.head);
  return fits ? null : 'its signature is for another head';
}

function edited({ review }: CommandEvent): Refusal {
  return { code: 'edited', why: `the ${review ? 'review' : 'comment'} was edited` };
}

function faultOfText({ pull }: PullSnapshot, event: PersonEvent): Refusal | null {
  if (event.kind === 'review') return overruledByText(pull, event);
  if (event.kind !== 'command') return null;
  return event.editedBy === 'nobody' ? overruledByReview(event) : edited(event);
}

/** Lifting a block and approving a plan say nothing of code, so they stand if that person pushes content later. */
function outlastsPushes({ policy }: PullSnapshot, event: PersonEvent): boolean {
  if (event.kind === 'labeled') return sameName(event.label, policy.labels.plan_approved);
  if (event.kind !== 'command') return event.kind === 'unlabeled';
  return event.command.name === 'unhold' || (event.command.name === 'approve' && event.command.plan);
}

export function historyOf(snapshot: PullSnapshot, permissions: Permissions = permissionsOf(snapshot)): History {
  const { events } = snapshot.pull;
  const position = new Map(events.map((event, index) => [event, index]));
  const follows: History['follows'] = (event, other) => {
    const signedAt =
      event.kind === 'command' && event.signature && 'at' in event.signature ? event.signature.at : Infinity;
    return (position.get(event) ?? 0) > (position.get(other) ?? 0) && signedAt > other.at;
  };
  const blocks: History['blocks'] = (event) => {
    const refusal = event.editedBy === 'other' ? edited(event) : permissions.mayBlock(event);
    return refusal?.code === 'cannot_verify' ? null : refusal;
  };
  const permits: History['permits'] = (event) => {
    const refusal =
      permissions.mayPermit(event, outlastsPushes(snapshot, event) ? event.at : undefined) ??
      faultOfText(snapshot, event);
    const fault = signatureFault(snapshot, event);
    return refusal ?? (fault ? { code: 'unsigned', why: fault } : null);
  };

  const reset = events.findLast((event) => event.kind === 'reset');
  const revocations = revocationsIn(events);
  const takenBack: History['takenBack'] = (event) => {
    if (reset && !follows(event, reset)) return { code: 'voided', why: RESETS[reset.cause] };
    // A closed pull request goes on showing its old head, whatever is pushed to its branch.
    if (event.whileClosed) return { code: 'voided', why: 'the pull request was closed then' };
    const revocation = revocations.get(revokedLabel(event.actor.login))?.last;
    return revocation && !follows(event, revocation)
      ? { code: 'withdrawn', why: `${event.actor.login} revoked it` }
      : null;
  };
  const withdrawals = events.filter(({ kind }) => kind === 'unlabeled' || kind === 'review');
  return { ...permissions, snapshot, events, withdrawals, revocations, follows, permits, blocks, takenBack };
}

export function commandsOf(
  { events }: Pick<History, 'events'>,
  ...names: CommandEvent['command']['name'][]
): CommandEvent[] {
  return events.filter(
    (event): event is CommandEvent => event.kind === 'command' && names.includes(event.command.name),
  );
}
