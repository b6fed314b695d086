import type { ModeRuling } from '../model/authority.ts';
import { isAbove, type Mode } from '../model/mode.ts';
import type { CommandEvent, PersonEvent } from '../model/pull.ts';
import { unique } from '../text/words.ts';
import type { History } from './history.ts';
import { modeLabel, modeOfLabel } from './mirror-labels.ts';
import { approvalsByRules } from './rules.ts';
import { waiverRefusal } from './waivers.ts';

export interface RulingState extends ModeRuling {
  /** The commands that set the mode. */
  setBy: CommandEvent[];
  /** The label for a raise that only a comment records so far. */
  unmirrored: string[];
}

/**
 * Plays the mode commands and labels in order. Lowering needs a Brain's valid word and lapses as a waiver does.
 * Raising never lapses, or touching one more file would undo it.
 */
export function readRuling(history: History, computed: Mode): RulingState {
  let mode = computed;
  let setBy: PersonEvent[] = [];
  let raise: PersonEvent | null = null;
  let mirrored = true;
  for (const event of history.events) {
    if (event.kind === 'labeled') {
      const labelled = modeOfLabel(event.label);
      if (labelled && isAbove(labelled, mode)) [mode, setBy, raise] = [labelled, [event], event];
      if (labelled === mode) mirrored = true;
    } else if (event.kind === 'unlabeled') {
      const undoes = modeOfLabel(event.label) === mode && isAbove(mode, computed) && !history.permits(event);
      if (undoes) [mode, setBy, raise, mirrored] = [computed, [], null, true];
    } else if (event.kind === 'command' && event.command.name === 'mode') {
      const asked = event.command.mode;
      if (isAbove(asked, mode)) {
        if (!history.blocks(event)) [mode, setBy, raise, mirrored] = [asked, [event], event, false];
      } else if (!waiverRefusal(history, event) && (!raise || history.follows(event, raise))) {
        // The lower mode needs no mirror of its own unless it replaces a raise that had none.
        if (asked === mode) setBy.push(event);
        else [mode, setBy] = [asked, [event]];
      }
    }
  }
  const { modes } = history.snapshot.policy;
  const commands = setBy.filter((event) => event.kind === 'command');
  const agreeing = unique(commands.filter((event) => !waiverRefusal(history, event)).map((event) => event.actor.login));
  const least = agreeing.length >= modes[computed].approvals ? 1 : modes[computed].approvals;
  const last = commands.at(-1);
  const said =
    last?.command.name === 'mode'
      ? `${last.actor.login} set ${mode}: ${last.command.reason}`
      : `the label ${modeLabel(mode)} set ${mode}`;
  return {
    mode,
    reason: mode === computed ? null : `${said} (computed: ${computed})`,
    approvals: Math.max(modes[mode].approvals, least, approvalsByRules(history.snapshot)),
    setBy: commands,
    unmirrored: mirrored ? [] : [modeLabel(mode)],
  };
}
