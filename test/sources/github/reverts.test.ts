import { expect, test } from 'vitest';
import { code, leanStage, modules } from '../../bot/lean.ts';
import { handlesFor } from '../../bot/stage.ts';

const ADDED = modules('src/basket', 30);
const REMOVED = Object.fromEntries(Object.keys(ADDED).map((path) => [path, null]));

test.each([
  ['undoes that pull request', '#2', REMOVED, true],
  ['also does something else', '#2', { ...REMOVED, 'src/extra.ts': code('extra') }, false],
  ['names an issue', '#1', REMOVED, false],
  ['names itself', '#3', REMOVED, false],
  ['names nothing that exists', '#99', REMOVED, false],
])('"Reverts" in the description of a change that %s', async (_, number, change, isRoutine) => {
  const first = await leanStage({ change: ADDED });
  const { github, by } = first;
  await by('owner').status(first.pull, 'warrant');
  await by('owner').merge(first.pull);
  by('agent').commit('undo', change);
  const pull = await by('agent').open('undo', { title: 'Revert "Expire baskets"', body: `Reverts acme/demo${number}` });
  const { mode, outcome } = await handlesFor(github, pull).judge();
  expect([mode, outcome.errors]).toEqual([isRoutine ? 'light' : 'standard', []]);
});
