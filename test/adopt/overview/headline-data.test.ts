import { expect, test } from 'vitest';
import { digestOfHeadline } from '../../../src/adopt/overview/headline-data.ts';

test.each([
  ['Clear in light mode.', { move: null, omitted: 0, countsWaivers: true, enforcement: 'block' }],
  ['Clear (advice only) in high_risk mode, with 2 waivers.', { move: null, omitted: 2, enforcement: 'advise' }],
  ["Waiting. Brain's move (merge_approval): Approve it.", { move: 'brain', gates: ['merge_approval'] }],
  ["Obstructed. Maid's move (plan and 2 more): Write one.", { move: 'author', countsWaivers: false }],
  ["Obstructed (stale approval, advice only). Author's move (scope): x", { move: 'author', enforcement: 'advise' }],
  ["Waiting for the checks. (advice only). Brain's move (plan) is running.", { move: 'checks', enforcement: 'block' }],
])('the line "%s" is understood', (line, digest) => {
  expect(digestOfHeadline(line)).toMatchObject(digest);
});

test.each(['', 'Pull request 7: Clear in light mode.', 'Waiting for pull request 3.'])('"%s" tells nothing', (line) => {
  expect(digestOfHeadline(line)).toBeNull();
});
