import type { Authority, Refusal } from '../model/authority.ts';
import type { Mode } from '../model/mode.ts';
import type { CommandEvent, PersonEvent } from '../model/pull.ts';
import type { PullSnapshot } from '../model/snapshot.ts';
import { unique } from '../text/words.ts';
import { readActs, unmirroredRevocations } from './approvals.ts';
import { commandsOf, type History, historyOf } from './history.ts';
import { readHold } from './hold.ts';
import { readIssueApprovals } from './issue-approval.ts';
import { mayOwnSomething, readOwnerActs } from './owners.ts';
import { changesOnlyOwnFiles, hasRole } from './people.ts';
import { isAnswered, latestReviews, objections } from './reviews.ts';
import { readRuling } from './ruling.ts';
import { waiverRefusal, waiverSummary } from './waivers.ts';

/** A block by somebody who may be a Brain cannot be ignored just because that cannot be read. */
function unverifiedBlockers(history: History, holds: PersonEvent[]): Authority['unverified'] {
  const requests = latestReviews(history.snapshot).filter(
    (review) => review.state === 'changes_requested' && !review.dismissal,
  );
  const found = new Map<string, string>();
  for (const event of [...requests, ...holds]) {
    const refusal = history.mayBlock(event);
    if (refusal?.code === 'cannot_verify') found.set(event.actor.login, refusal.why);
  }
  return [...found].map(([login, why]) => ({ login, why }));
}

function refusedCommands(history: History, inForce: Set<CommandEvent>): Map<PersonEvent, Refusal> {
  const isOwner = (login: string): boolean =>
    hasRole(history.snapshot.pull, login, 'write') !== false && mayOwnSomething(history.snapshot, login);
  const refusalOf = (event: CommandEvent): Refusal | null => {
    if (event.command.name === 'revoke' && event.editedBy !== 'other' && isOwner(event.actor.login)) return null;
    if (event.command.name === 'hold' || event.command.name === 'revoke') return history.blocks(event);
    if (event.command.name === 'unhold') return history.permits(event);
    return inForce.has(event) ? null : waiverRefusal(history, event);
  };
  const refused = new Map<PersonEvent, Refusal>();
  for (const event of commandsOf(history, 'hold', 'revoke', 'unhold', 'mode', 'waive', 'emergency')) {
    const refusal = refusalOf(event);
    if (refusal) refused.set(event, refusal);
  }
  return refused;
}

/** Rebuilds everything that people have decided from the pull request's events. Nothing is remembered between runs. */
export function readAuthority(snapshot: PullSnapshot, computed: Mode): Authority {
  const history = historyOf(snapshot);
  const acts = readActs(history);
  const approvers = unique(
    acts.filter((act) => act.kind === 'merge' && !act.refusal).map((act) => act.event.actor.login),
  );
  const { hold, needsLabel, placedBy } = readHold(history);
  const { setBy, unmirrored, ...ruling } = readRuling(history, computed);
  const inForce = [
    ...commandsOf(history, 'waive', 'emergency').filter((event) => !waiverRefusal(history, event)),
    ...setBy,
  ];
  const refused = refusedCommands(history, new Set(inForce));
  const admin = approvers.find((login) => hasRole(snapshot.pull, login, 'admin') === true);
  return {
    acts,
    ownerActs: readOwnerActs(snapshot),
    issueApprovals: readIssueApprovals(history),
    approvers,
    objectors: objections(history).map((review) => ({
      login: review.actor.login,
      answered: isAnswered(snapshot, review),
    })),
    unverified: unverifiedBlockers(history, placedBy),
    hold,
    ruling,
    waivers: inForce.flatMap(waiverSummary),
    rescuedBy: changesOnlyOwnFiles(snapshot) && admin ? admin : null,
    refused,
    unmirrored: [
      ...(needsLabel ? [snapshot.policy.labels.hold] : []),
      ...unmirrored,
      ...unmirroredRevocations(history, refused),
    ],
  };
}
