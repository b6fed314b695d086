import type { Act, Refusal } from '../model/authority.ts';
import { sameLogin } from '../model/login.ts';
import type { PersonEvent, PullEvent } from '../model/pull.ts';
import type { PullSnapshot, TaskInChange } from '../model/snapshot.ts';
import { isOutsideGit } from '../model/task.ts';
import { sameName } from '../text/words.ts';
import { type Binding, bind, changeDiffers, headAt, heldCode, lapse, plansDiffer } from './binding.ts';
import type { History } from './history.ts';
import { isPublisher } from './people.ts';
import { editsAfter, withEdits } from './text-binding.ts';

type ApprovalAttempt = Pick<Act, 'kind' | 'via' | 'event'>;

function labelOf({ policy }: PullSnapshot, kind: Act['kind']): string {
  return kind === 'plan' ? policy.labels.plan_approved : policy.labels.approved;
}

export function attemptIn(snapshot: PullSnapshot, event: PullEvent): ApprovalAttempt | null {
  if (event.kind === 'reset' || isPublisher(snapshot.pull, event.actor)) return null;
  if (event.kind === 'review') return event.state === 'approved' ? { kind: 'merge', via: 'review', event } : null;
  if (event.kind === 'command') {
    return event.command.name === 'approve'
      ? { kind: event.command.plan ? 'plan' : 'merge', via: 'command', event }
      : null;
  }
  const kind = (['merge', 'plan'] as const).find((each) => sameName(event.label, labelOf(snapshot, each)));
  return event.kind === 'labeled' && kind ? { kind, via: 'label', event } : null;
}

function withdrawal(history: History, { kind, event }: ApprovalAttempt): Refusal | null {
  if (event.kind === 'review' && event.dismissal) return { code: 'withdrawn', why: 'it was dismissed' };
  const label = labelOf(history.snapshot, kind);
  const undoes = (other: PullEvent): other is PersonEvent => {
    if (other.kind === 'unlabeled')
      return sameName(other.label, label) && history.mayBlock(other)?.code !== 'not_a_brain';
    const objects = other.kind === 'review' && other.state === 'changes_requested';
    return objects && kind === 'merge' && sameLogin(other.actor.login, event.actor.login);
  };
  const last = history.withdrawals.findLast(undoes);
  if (!last || history.follows(event, last)) return history.takenBack(event);
  return {
    code: 'withdrawn',
    why: `${last.actor.login} ${last.kind === 'review' ? 'requested changes' : 'removed the label'} after it`,
  };
}

/** The head that an attempt covers, if it was a Brain's to make and still stands. */
export function standingBinding(history: History, attempt: ApprovalAttempt): Binding | Refusal {
  return history.permits(attempt.event) ?? withdrawal(history, attempt) ?? bind(history.snapshot, attempt.event);
}

function weigh(history: History, attempt: ApprovalAttempt): Act {
  const { snapshot } = history;
  const { event, kind } = attempt;
  const binding = standingBinding(history, attempt);
  if ('code' in binding)
    return { ...attempt, head: null, signed: false, refusal: binding, backs: [], beforeCode: false };
  const edits = editsAfter(snapshot, event);
  const refusal = withEdits(
    lapse(snapshot, binding, kind === 'merge' ? changeDiffers : plansDiffer(snapshot.tasks)),
    edits,
    binding,
  );
  const stands = (entry: TaskInChange): boolean =>
    !(edits && isOutsideGit(entry.task)) && !lapse(snapshot, binding, plansDiffer([entry]));
  const backed = snapshot.tasks.filter((entry) => !refusal || stands(entry));
  // A command may name a commit from before the code, so the head of that moment is asked too.
  const heads = [binding.head, headAt(snapshot.pull, event.at) ?? binding.head];
  return {
    ...attempt,
    head: binding.head,
    signed: event.kind === 'command' && event.signature !== undefined,
    refusal,
    backs: backed.map(({ task }) => task.path),
    beforeCode: !heads.some((head) => heldCode(snapshot, head)),
  };
}

export function readActs(history: History): Act[] {
  const attempts = history.events.flatMap((event) => attemptIn(history.snapshot, event) ?? []);
  return attempts.map((attempt) => weigh(history, attempt));
}

/** One label for each revocation that counts, and that only a comment records so far. */
export function unmirroredRevocations({ revocations }: History, refused: Map<PersonEvent, Refusal>): string[] {
  return [...revocations].flatMap(([label, { unmirrored }]) =>
    unmirrored.filter((event) => !refused.has(event)).map(() => label),
  );
}
