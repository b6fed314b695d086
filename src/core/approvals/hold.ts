import type { Authority } from '../model/authority.ts';
import type { PersonEvent, PullEvent } from '../model/pull.ts';
import { sameName } from '../text/words.ts';
import type { History } from './history.ts';

export interface HoldState {
  hold: Authority['hold'];
  /** A hold that no label event records, or whose label somebody took off. */
  needsLabel: boolean;
  /** The commands behind the hold. */
  placedBy: PersonEvent[];
}

export function readHold(history: History): HoldState {
  const { pull, policy } = history.snapshot;
  const isHoldLabel = (name: string): boolean => sameName(name, policy.labels.hold);
  const places = (event: PullEvent): event is PersonEvent =>
    event.kind === 'command'
      ? event.command.name === 'hold' && !history.blocks(event)
      : event.kind === 'labeled' && isHoldLabel(event.label);
  const lifts = (event: PullEvent): boolean => {
    if (event.kind === 'command') return event.command.name === 'unhold' && !history.permits(event);
    return event.kind === 'unlabeled' && isHoldLabel(event.label) && !history.permits(event);
  };
  const placings = history.events.filter(places);
  const liftings = history.events.filter(lifts);
  // An unsigned lifting follows whatever any earlier one does.
  const lastUnsigned = liftings.findLastIndex((lifting) => !('signature' in lifting && lifting.signature));
  const deciding = liftings.slice(Math.max(0, lastUnsigned));
  const standing = placings.filter((placing) => !deciding.some((lifting) => history.follows(lifting, placing)));
  const labelled = pull.labels.some(isHoldLabel);
  const last = standing.at(-1);
  if (!last) {
    // A label can be on with no event behind it: renamed from another, or applied a moment ago.
    const lastLabelEvent = history.events.findLast((event) => 'label' in event && isHoldLabel(event.label));
    const unexplained = labelled && lastLabelEvent?.kind !== 'labeled' && liftings.at(-1)?.kind !== 'command';
    return { hold: unexplained ? { by: 'somebody', reason: '' } : null, needsLabel: false, placedBy: [] };
  }
  const placedBy = standing.filter((event) => event.kind === 'command');
  const told = placedBy.at(-1);
  const reason = told?.command.name === 'hold' ? told.command.reason : '';
  return {
    hold: { by: (told ?? last).actor.login, reason },
    needsLabel: !labelled || last.kind === 'command',
    placedBy,
  };
}
