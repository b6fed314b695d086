import type { CommandEvent, PullEvent } from '../model/pull.ts';
import { isRevokedLabel, revokedLabel } from './mirror-labels.ts';

export interface Revocation {
  /** What the person did before this does not count. */
  last: PullEvent;
  /** Their revocations that only a comment records so far. */
  unmirrored: CommandEvent[];
}

/**
 * Each person's revocations, by their mirror label. Every command gets one label event, and decides while its comment
 * stands, so that an approval given before the bot came by still counts. An event left without a command decides itself.
 */
export function revocationsIn(events: PullEvent[]): Map<string, Revocation> {
  const found = new Map<string, Revocation>();
  for (const event of events) {
    if (event.kind === 'command' && event.command.name === 'revoke' && event.editedBy !== 'other') {
      const label = revokedLabel(event.actor.login);
      const unmirrored = found.get(label)?.unmirrored ?? [];
      unmirrored.push(event);
      found.set(label, { last: event, unmirrored });
    } else if (event.kind === 'labeled' && isRevokedLabel(event.label)) {
      const label = event.label.toLowerCase();
      if (!found.get(label)?.unmirrored.shift()) found.set(label, { last: event, unmirrored: [] });
    }
  }
  return found;
}
