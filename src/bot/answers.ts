import { USAGE } from '../core/approvals/commands.ts';
import { countingOwnerActs } from '../core/approvals/owners.ts';
import { hasRole, isPublisher } from '../core/approvals/people.ts';
import { overruledByText } from '../core/approvals/review-text.ts';
import { GATES } from '../core/gates/registry.ts';
import type { Authority, Refusal } from '../core/model/authority.ts';
import { sameLogin } from '../core/model/login.ts';
import type { CommandEvent, PullFacts, ReviewEvent } from '../core/model/pull.ts';
import type { PullSnapshot } from '../core/model/snapshot.ts';
import { type GateId, gateLabel, type Verdict } from '../core/model/verdict.ts';
import { shorten } from '../core/text/words.ts';
import { markdownText } from '../report/markdown-text.ts';

/** The bot's response to one comment or review: a reaction, and a reply where there is something to say. */
export interface CommandReply {
  commentId: string;
  accepted: boolean;
  reply: string;
}

interface ReplyContext {
  snapshot: PullSnapshot;
  verdict: Verdict;
  authority: Authority;
}

const DOES: Record<keyof typeof USAGE, string> = {
  approve: 'A Brain approves the change, or only its plan',
  revoke: 'A Brain takes back their approvals and waivers',
  hold: 'A Brain blocks the merge',
  unhold: 'A Brain lifts the hold',
  mode: 'A Brain overrides the mode',
  waive: 'A Brain waives one gate',
  emergency: 'A Brain waives every waivable gate but `checks`',
  recheck: 'The author or a writer has it evaluated again',
  explain: 'Says what a gate asks for, or what blocks now',
  help: 'Lists the commands',
};

const MOST_FINDINGS = 3;

function item(sentence: string): string {
  return `- ${markdownText(shorten(sentence, 1000))}`;
}

function help(): string[] {
  return (Object.keys(USAGE) as (keyof typeof USAGE)[]).map((name) => item(`\`${USAGE[name]}\`: ${DOES[name]}.`));
}

function explain(verdict: Verdict, only: GateId | null): string[] {
  const steps = verdict.reasoning_path.filter(({ gate, status }) =>
    only ? gate === only : status === 'fail' || status === 'waiting',
  );
  if (steps.length === 0) return [item('Nothing blocks this change.')];
  return steps.flatMap(({ gate, status, because }) => {
    const findings = verdict.obstructions.filter((each) => each.gate === gate).slice(0, MOST_FINDINGS);
    const details = [
      `Now ${status}: ${because}.`,
      ...findings.map((each) => `${each.reason} Next: ${each.next_needed_decision}`),
    ];
    return [
      item(`${gateLabel(gate)}: ${GATES.find(({ id }) => id === gate)?.about}`),
      ...details.map((line) => `  ${item(line)}`),
    ];
  });
}

/** An owner who is no Brain is answered as an owner. */
function refusalOfApproval({ snapshot, authority }: ReplyContext, event: CommandEvent): Refusal | null {
  const refusal = authority.acts.find((act) => act.event === event)?.refusal ?? null;
  const asOwner = authority.ownerActs.find((act) => act.event === event);
  if (refusal?.code !== 'not_a_brain' || !asOwner) return refusal;
  return asOwner.refusal ?? (countingOwnerActs(snapshot, [asOwner]).length > 0 ? null : refusal);
}

function refusalOf(judged: ReplyContext, event: CommandEvent): Pick<Refusal, 'code' | 'why'> | null {
  const { command, actor } = event;
  const [{ pull }, { authority }] = [judged.snapshot, judged];
  if (command.name === 'approve') return refusalOfApproval(judged, event);
  if (!['recheck', 'explain', 'help'].includes(command.name)) return authority.refused.get(event) ?? null;
  const may = sameLogin(actor.login, pull.author.login) || hasRole(pull, actor.login, 'write') !== false;
  return may ? null : { code: 'not_a_brain', why: 'it is for the author and for people with write access' };
}

function withoutPushRecords(command: CommandEvent['command'], head: string): string {
  if (command.name === 'approve')
    return `To approve, name the commit: \`/warrant approve ${command.plan ? 'plan ' : ''}${head}\`.`;
  return 'It counts if those records catch up. A signed command and `/warrant emergency <reason>` do not need them.';
}

function respond(judged: ReplyContext, event: CommandEvent): { accepted: boolean; lines: string[] } {
  const { command } = event;
  if (command.name === 'mistyped') return { accepted: false, lines: [item(command.advice)] };
  const refusal = refusalOf(judged, event);
  if (refusal) {
    const way = refusal.code === 'head_unknown' ? ` ${withoutPushRecords(command, judged.snapshot.pull.head)}` : '';
    return {
      accepted: false,
      lines: [item(`\`/warrant ${command.name}\` by ${event.actor.login} does not count: ${refusal.why}.${way}`)],
    };
  }
  if (command.name === 'explain') return { accepted: true, lines: explain(judged.verdict, command.gate) };
  return { accepted: true, lines: command.name === 'help' ? help() : [] };
}

/** Said where GitHub shows a review as approving and Warrant does not take it so. */
function reviewMeaning(pull: PullFacts, commentId: string): string {
  const review = pull.events.find(
    (event): event is ReviewEvent => event.kind === 'review' && event.commentId === commentId,
  );
  const refusal = review && overruledByText(pull, review);
  return refusal ? item(`The review by ${review.actor.login} does not count as an approval: ${refusal.why}.`) : '';
}

/** Every line of a reply is a list item, so none can be read as a command. */
export function answersTo(judged: ReplyContext, commentIds: string[]): CommandReply[] {
  const { pull } = judged.snapshot;
  const commands = pull.events.filter(
    (event): event is CommandEvent => event.kind === 'command' && !isPublisher(pull, event.actor),
  );
  return commentIds.flatMap((commentId) => {
    const responses = commands.filter((event) => event.commentId === commentId).map((event) => respond(judged, event));
    if (responses.length === 0) return [];
    const parts = [reviewMeaning(pull, commentId), ...responses.map(({ lines }) => lines.join('\n'))];
    const reply = [...new Set(parts)].filter(Boolean).join('\n');
    return [{ commentId, accepted: responses.every(({ accepted }) => accepted), reply: shorten(reply, 60_000) }];
  });
}
