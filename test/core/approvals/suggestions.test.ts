import { expect, test } from 'vitest';
import { commandsIn } from '../../../src/core/approvals/commands.ts';

const MEANT = {
  revoke: [
    ...['unapprove', 'UnApprove.', 'un-approve', 'unaprove', 'unapproved', 'disapprove', 'dissaprove', 'deapprove'],
    ...['anti_approve', 'noapprove', 'not approved', "don't approve", 'do not approve', 'remove approval', 'unlgtm'],
    ...['withdraw', 'withdraw my approval', 'retract', 'undo', 'cancel', 'cancel that', 'dismiss', 'revok', 'revoked'],
    ...['unwaive scope', 'unemergency', 'end emergency', 'approve cancel', 'approve plan cancel', 'lgtm cancel'],
    ...['emergency cancel', 'emergency off', 'waive scope cancel', 'withdraw, not ready'],
  ],
  hold: [
    ...['reject', 'rejected', 'block', 'blocked', 'block, not ready', 'deny', 'decline', 'veto', 'stop', 'wait'],
    ...['hlod', 'hol', 'holds', 'onhold', 'on hold', 'on-hold', 'uphold', 'withhold', 'do not merge', 'do-not-merge'],
    ...['dont unhold'],
  ],
  unhold: ['unblock', 'un-hold', 'unhodl', 'resume', 'release', 'remove hold', 'lift the hold', 'cancel hold'],
  approve: ['aprove', 'approved', 'apporve', 'pprove', 'lgtm'],
  waive: ['wave scope x', 'waiv scope x'],
  recheck: ['rechek', 're-check', 'retry'],
  help: ['no', 'nope', 'improve', 'ablehnen', '却下', '👎', 'merge', 'constructor', 'request-changes'],
  'mode high_risk <reason>': ['mode high It moves money'],
};

test.each(Object.entries(MEANT).flatMap(([meant, typed]) => typed.map((each) => [each, meant])))(
  '`/warrant %s` does nothing, and is answered with `%s`',
  (typed, meant) => {
    const advice = expect.stringContaining(`\`/warrant ${meant}\``);
    expect(commandsIn(`/warrant ${typed}`)).toEqual([{ name: 'mistyped', advice }]);
  },
);

test.each(['emergency no logins work', 'waive scope not in the plan', 'hold cancel the launch'])(
  'the reason in `/warrant %s` takes nothing back',
  (typed) => expect(commandsIn(`/warrant ${typed}`)).toMatchObject([{ name: typed.split(' ')[0] }]),
);
