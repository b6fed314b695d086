import { waiverSummary } from '../approvals/waivers.ts';
import type { Authority } from '../model/authority.ts';
import type { Finding } from '../model/gate.ts';
import { isAbove } from '../model/mode.ts';
import type { CommandEvent } from '../model/pull.ts';
import type { ComputedMode } from './mode.ts';

export function modeNotes({ declared, mode, reasons }: ComputedMode): Finding[] {
  if (!declared || !isAbove(mode, declared)) return [];
  const reason = `The plan declares ${declared}, but the change is ${mode}: ${reasons.join('; ')}.`;
  return [
    {
      status: 'note',
      code: 'mode_raised',
      owner: 'maid',
      reason,
      next: `Meet the gates of ${mode}, or make the change smaller.`,
    },
  ];
}

/** A waiver or plan approval that counted once and no longer does should not vanish without a word. */
export function lapseNotes({ refused, acts, issueApprovals, waivers }: Authority): Finding[] {
  const latest = new Map<string, string>();
  const isGivenAgain = (event: CommandEvent): boolean =>
    waiverSummary(event).some((old) => waivers.some(({ kind, target }) => kind === old.kind && target === old.target));
  for (const [event, { code, why }] of refused) {
    if (event.kind === 'command' && code !== 'not_a_brain' && !isGivenAgain(event))
      latest.set(`\`/warrant ${event.command.name}\` by ${event.actor.login}`, why);
  }
  for (const { kind, event, refusal } of acts) {
    const what = `The plan approval by ${event.actor.login}`;
    if (kind === 'plan' && refusal) latest.set(what, refusal.why);
    else if (kind === 'plan') latest.delete(what);
  }
  for (const { issue, event, refusal } of issueApprovals)
    if (refusal) latest.set(`The plan label that ${event.actor.login} put on ${issue}`, refusal.why);
  return [...latest].slice(-5).map(([what, why]) => ({
    status: 'note',
    code: 'act_not_counted',
    owner: 'brain',
    reason: `${what} does not count: ${why}.`,
    next: 'A Brain can give it again if it is still needed.',
  }));
}
