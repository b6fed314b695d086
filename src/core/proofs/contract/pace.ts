import { isAmong } from '../../approvals/people.ts';
import { requiredGroups } from '../../approvals/rules.ts';
import { FILES_ONLY } from '../../model/gate.ts';
import { toSeconds, toTime } from '../../model/pull.ts';
import { count } from '../../text/words.ts';
import { AMEND, type ClauseResult, type ContractInput, forBrain, held, noted, unmet } from './clause-result.ts';

const SECONDS_AN_HOUR = 3600;

/** When the approvals that count now first became enough; null if they are not. */
function approvedAt({ snapshot, authority }: ContractInput): number | null {
  const { pull } = snapshot;
  if (!pull || !authority) return null;
  const groups = requiredGroups(snapshot);
  const acts = authority.acts.filter(({ kind, refusal }) => kind === 'merge' && !refusal);
  const logins = new Set<string>();
  for (const { actor, at } of acts.map(({ event }) => event).sort((a, b) => a.at - b.at)) {
    logins.add(actor.login);
    const isHeard = (brains: string[]): boolean => [...logins].some((login) => isAmong(pull, login, brains) === true);
    if (logins.size >= authority.ruling.approvals && groups.every(({ brains }) => isHeard(brains))) return at;
  }
  return null;
}

function judgeDelay(it: ContractInput): ClauseResult {
  const { snapshot } = it;
  const { pace } = it.contract;
  if (snapshot.gates === 'files') return forBrain(pace, FILES_ONLY);
  const hours = count(snapshot.policy.delay_hours, 'hour');
  const start = approvedAt(it);
  const end = start === null ? null : start + Math.ceil(snapshot.policy.delay_hours * SECONDS_AN_HOUR);
  if (end !== null && toSeconds(snapshot.now) >= end) return held(pace, `the delay ended at ${toTime(end)}`);
  const until = end === null ? undefined : toTime(end);
  return unmet(it, pace, until ? `the delay ends at ${until}` : 'the delay starts with the merge approval', {
    status: 'waiting',
    code: 'pace_delayed',
    owner: 'brain',
    reason: `The contract's pace is \`delayed\`: the merge waits ${hours} after its approval${until ? `, until ${until}` : ''}.`,
    next: until
      ? 'Wait until then, and comment `/warrant recheck` if the verdict has not followed. Meanwhile the approval can be withdrawn.'
      : 'Approve the merge to start the delay.',
    until,
  });
}

export function judgePace(it: ContractInput): ClauseResult {
  const { pace } = it.contract;
  switch (pace.value) {
    case 'normal':
      return held(pace, 'nothing is delayed');
    case 'delayed':
      return judgeDelay(it);
    case 'hold':
      return unmet(it, pace, 'the work is on hold', {
        code: 'pace_hold',
        owner: 'brain',
        reason: "The contract's pace is `hold`.",
        next: `When the work may go on, ${AMEND}.`,
      });
    case 'immediate':
      return noted(it, pace, 'it flags urgency and lifts nothing', {
        code: 'pace_immediate',
        reason: "The contract's pace is `immediate`: this change is urgent.",
        next: 'Review it first. Every gate still applies.',
      });
  }
}
