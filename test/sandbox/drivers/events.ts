import type { GitHubEvent } from '../state/model.ts';

/** An event's name, `name.action`, or a test of the event. Without one, every event matches. */
export type EventFilter = string | ((event: GitHubEvent) => boolean);
export type Receivers = { deliver: (event: GitHubEvent) => void; lose: (event: GitHubEvent) => void };

function passes(filter: EventFilter | undefined, event: GitHubEvent): boolean {
  if (typeof filter === 'function') return filter(event);
  return !filter || filter === event.name || filter === `${event.name}.${event.action}`;
}

/** The way from GitHub to the App and the Action, on which a test can lose, keep back or repeat events. */
export function createEvents({ deliver, lose }: Receivers) {
  const log: GitHubEvent[] = [];
  const traps = new Set<{ filter?: EventFilter; take: (event: GitHubEvent) => void }>();

  function trap(filter: EventFilter | undefined, then: (event: GitHubEvent) => void) {
    const events: GitHubEvent[] = [];
    const take = (event: GitHubEvent) => {
      events.push(event);
      then(event);
    };
    const entry = { filter, take };
    traps.add(entry);
    return { events, stop: () => void traps.delete(entry) };
  }

  return {
    log,
    last: (filter?: EventFilter) => log.findLast((event) => passes(filter, event)),
    /** Sends an event, or sends it again, with the payload that it had at the time. */
    deliver,
    /** Loses matching events until `stop()`. The App can still find them among its failed deliveries. */
    drop: (filter?: EventFilter) => trap(filter, lose),
    /** Sends matching events twice until `stop()`. */
    repeat: (filter?: EventFilter) => trap(filter, (event) => [event, event].forEach(deliver)),
    /** Keeps matching events back. `release` sends them, in the order that `arrange` gives. */
    hold(filter?: EventFilter) {
      const { events, stop } = trap(filter, () => {});
      const release = (arrange = (held: GitHubEvent[]) => held) => {
        stop();
        for (const event of arrange(events.splice(0))) deliver(event);
      };
      return { events, stop, release };
    },
    raise(event: GitHubEvent): void {
      log.push(event);
      const taker = [...traps].find(({ filter }) => passes(filter, event));
      if (taker) taker.take(event);
      else deliver(event);
    },
  };
}
