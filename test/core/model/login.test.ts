import { expect, test } from 'vitest';
import { sameLogin } from '../../../src/core/model/login.ts';
import { judged, pullWith } from '../../support/facts.ts';

test.each([
  ['robo', '@robo', true, true],
  ['Robo', '@ROBO', true, true],
  ['robo[bot]', '@Robo[Bot]', true, true],
  ['robo', 'robo[bot]', false, true],
  ['robo', 'robot', false, false],
  ['robo', 'ro@bo', false, false],
])('%s and %s: one account is %s, namesakes is %s', (a, b, account, namesakes) => {
  for (const [one = '', other = ''] of [
    [a, b],
    [b, a],
  ]) {
    expect([sameLogin(one, other), sameLogin(one, other, { orNamesake: true })]).toEqual([account, namesakes]);
  }
});

const SPELLINGS = ['robo', '@robo', 'Robo', 'robo[bot]', '@Robo[bot]'];
const MANY_FILES = Object.fromEntries(Array.from({ length: 7 }, (_, at) => [`src/${at}.ts`, 'new']));

async function planCodes(maid: string, author: string) {
  const origin = { author, branch: 'fix', title: '', body: '', commits: [] };
  const scene = { policy: { require_plan: 'agents', maids: [maid] }, change: MANY_FILES };
  const { verdict } = await judged(scene, { origin, tasks: [] });
  return verdict.obstructions.filter(({ gate }) => gate === 'plan').map(({ code }) => code);
}

test.each(SPELLINGS)('with require_plan: agents, the Maid %s needs a task as a user and as an app', async (maid) => {
  expect(await planCodes(maid, 'robo')).toEqual(['no_task']);
  expect(await planCodes(maid, 'Robo[bot]')).toEqual(['no_task']);
  expect(await planCodes(maid, 'robot')).toEqual([]);
});

test.each([
  ['@Reviewer-A', ['reviewer-a']],
  ['reviewer-a[bot]', []],
])('the approval of the person reviewer-a, where the Brain is %s, counts for %j', async (brain, approvers) => {
  const { verdict } = await judged({ policy: { brains: [brain] } }, { pull: pullWith({ 'reviewer-a': 1 }) });
  expect(verdict.approvals.filter(({ kind }) => kind === 'merge').map(({ by }) => by)).toEqual(approvers);
});
