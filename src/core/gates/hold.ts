import { type Gate, type GateInput, type GateOutcome, notRequired } from '../model/gate.ts';
import { shorten } from '../text/words.ts';

function judge({ authority }: GateInput): GateOutcome {
  if (!authority) return notRequired('holds are placed on GitHub');
  if (!authority.hold) return { because: 'there is no hold' };
  const { by, reason } = authority.hold;
  return {
    because: `${by} placed a hold`,
    findings: [
      {
        status: 'fail',
        code: 'on_hold',
        reason: `${by} put this change on hold${reason ? `: ${shorten(reason, 500)}` : '.'}`,
        next: 'Lift the hold when the change may go on.',
        command: '/warrant unhold',
      },
    ],
  };
}

export const hold: Gate = {
  id: 'hold',
  about:
    '`/warrant hold <reason>` or the hold label blocks the merge until a Brain lifts it with `/warrant unhold` or removes the label.',
  field: 'warrant_required.calibration.pace',
  owner: 'brain',
  needsGitHub: true,
  waivable: 'never',
  briefing: (): null => null,
  judge,
};
