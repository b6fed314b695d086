import { sameLogin } from '../../core/model/login.ts';
import type { Policy } from '../../core/model/policy.ts';
import type { CommandEvent, PullEvent } from '../../core/model/pull.ts';
import { listOf, sameName } from '../../core/text/words.ts';
import { commandMessage, readComment, type SignedCommand } from './command-format.ts';
import { holds, identifySigner, type SignatureFault, type UnverifiedSignature } from './signers.ts';

export interface CommentThread {
  repository: string;
  number: number;
  policy: Policy;
  /** By comment id. */
  bodies: Map<string, string>;
}

interface Candidate {
  signed: SignedCommand;
  claim: UnverifiedSignature;
}

// Each costs a process. Only what permits needs a signature, so one that is passed over never lets a change through.
const MOST_PER_SIGNER = 20;

/** Everything that can be decided without a process. */
function screen(
  { repository, number, policy, bodies }: CommentThread,
  event: CommandEvent,
): Candidate | SignatureFault | null {
  const signed = readComment(bodies.get(event.commentId) ?? '');
  if (!signed || 'fault' in signed) return signed;
  if (!sameName(signed.repository, repository)) return { fault: 'its signature is for another repository' };
  if (signed.pull !== number) return { fault: 'its signature is for another pull request' };
  const claim = identifySigner({ policy }, signed.signature);
  if ('fault' in claim) return claim;
  if (claim.logins.some((login) => sameLogin(login, event.actor.login))) return { signed, claim };
  return { fault: `its signature is by the key of ${listOf(claim.logins)}, and somebody else posted it` };
}

/** The events, with `signature` set on each command whose comment carries one. */
export async function withSignatures(events: PullEvent[], conversation: CommentThread): Promise<PullEvent[]> {
  const screened = new Map<string, Candidate | SignatureFault | null>();
  const spent = new Map<string, number>();
  const signatureOf = async (event: CommandEvent): Promise<CommandEvent['signature']> => {
    if (!screened.has(event.commentId)) screened.set(event.commentId, screen(conversation, event));
    const found = screened.get(event.commentId);
    if (!found || 'fault' in found) return found ?? undefined;
    const signer = event.actor.login;
    const verified = spent.get(signer) ?? 0;
    if (verified === MOST_PER_SIGNER)
      return { fault: `only the latest ${MOST_PER_SIGNER} signed comments of each person are verified` };
    spent.set(signer, verified + 1);
    const { signed, claim } = found;
    if (await holds(claim, commandMessage(signed))) return { signer, head: signed.head, at: signed.at };
    return { fault: 'its signature does not match its command, head and time' };
  };
  const newestFirst: PullEvent[] = [];
  for (const event of events.toReversed()) {
    if (event.kind !== 'command') newestFirst.push(event);
    else newestFirst.push({ ...event, signature: await signatureOf(event) });
  }
  return newestFirst.reverse();
}
