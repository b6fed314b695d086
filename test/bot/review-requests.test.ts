import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { SHELLS, sharedSandbox } from './built.ts';
import { API, FREE, OWNED_BASE, OWNED_CHANGE, OWNED_POLICY, owned, WEB } from './owned.ts';
import { lines, POLICY, type Stage, writesTo } from './stage.ts';

const [A, B] = ['reviewer-a', 'reviewer-b'];

const asking = (options: Parameters<typeof owned>[0] = {}) =>
  owned({ ...options, policy: { request_reviews: true, ...options.policy } });

/** Everybody who has been asked, once for each time, after two more evaluations. */
async function asked(pr: Stage) {
  for (const _ of [1, 2]) expect((await pr.judge()).outcome.errors).toEqual([]);
  return pr.github.reviewRequests(pr.pull).asked;
}

describe.each(SHELLS)('the built %s', (shell) => {
  const { open } = sharedSandbox(shell, {
    ...OWNED_BASE,
    [POLICY]: stringify({ ...OWNED_POLICY, request_reviews: true }),
  });

  test("a change to two owners' files asks both, needs both, and after a push asks again only one", async () => {
    const { github, pull, by, state } = await open({ change: OWNED_CHANGE, heard: true });
    expect(await state()).toBe('pending');
    expect(github.reviewRequests(pull)).toEqual({ pending: [A, B], asked: [A, B] });
    await by(A).review(pull);
    expect(await state()).toBe('pending');
    await by(B).review(pull);
    expect(await state()).toBe('success');

    by('agent').commit(pull, { [WEB]: lines({ 3: 'again' }) });
    expect(await state()).toBe('pending');
    expect(github.reviewRequests(pull)).toEqual({ pending: [B], asked: [A, B, B] });
    await by(B).review(pull);
    expect(await state()).toBe('success');
    expect(github.reviewRequests(pull)).toEqual({ pending: [], asked: [A, B, B] });
  });
});

describe('who is asked', () => {
  const onWeb = (demand: string) => parse(`[{ name: web, when: { paths: web }, then: { ${demand} } }]`);
  const off = { code_owners: 'off' };
  test.each<[string, Parameters<typeof owned>[0], string[]]>([
    ['nobody without the key', { policy: { request_reviews: false } }, []],
    ['nobody for a role', { policy: off }, []],
    ['the one who owns both', { owners: `/api/ @${A} @owner\n/web/ @${B} @owner\n` }, ['owner']],
    ['the owner who is a Brain too', { owners: `* @${A} @${B}\n`, policy: { brains: ['owner', B] } }, [B]],
    ['a Brain beside owners who are none', { policy: { brains: ['owner'] } }, ['owner', A, B]],
    ['one owner where owners are only a note', { policy: { code_owners: 'note' } }, [A]],
    ['one named Brain', { policy: { ...off, brains: [B, A] } }, [B]],
    [
      'two where two must approve',
      {
        policy: {
          ...off,
          brains: [B, A, 'owner'],
          modes: { ultra_light: { ...OWNED_POLICY.modes.ultra_light, approvals: 2 } },
        },
      },
      [A, B],
    ],
    [
      "a floor's Brain, who is enough",
      { policy: { ...off, brains: [A], floors: [{ paths: ['web'], mode: 'ultra_light', brains: [B] }] } },
      [B],
    ],
    [
      'the Brain whom a rule names, who is enough',
      { policy: { code_owners: 'note', rules: onWeb('brains: owner') } },
      ['owner'],
    ],
    [
      'two where a rule asks for two approvals',
      {
        policy: {
          ...off,
          brains: [B, A, 'owner'],
          rules: onWeb('approvals: 2'),
        },
      },
      [A, B],
    ],
    [
      'not somebody whom a rule names, and who is no Brain',
      { policy: { ...off, brains: [B], rules: onWeb(`brains: [${A}, ${B}]`) } },
      [B],
    ],
    [
      'not the author, a maid or a reader',
      { owners: `* @${A} @${B} @triager @owner\n`, author: A, policy: { maids: [B] } },
      ['owner'],
    ],
  ])('%s', async (_, options, names) => {
    expect(await asked(await asking(options))).toEqual(names);
  });

  test('nobody beside a person who was asked already and is enough', async () => {
    const pr = await asking({ policy: { code_owners: 'note' } });
    await pr.by('agent').requestReview(pr.pull, 'owner');
    expect(await asked(pr)).toEqual(['owner']);
  });

  test('not an owner who pushed content, where contributors may not approve', async () => {
    const pr = await asking({ owners: `* @${A} @${B}\n`, policy: { contributors_may_approve: false } });
    pr.by(A).commit(pr.pull, { [API]: lines({ 3: 'my own' }) });
    expect(await asked(pr)).toEqual([B]);
  });

  test('a team, and after a lapse the member who approved for it', async () => {
    const pr = await asking({ owners: '* @acme/core\n' });
    pr.github.addTeam('core', [A, B]);
    expect(await asked(pr)).toEqual(['@acme/core']);
    await pr.by(B).review(pr.pull);
    pr.push({ [API]: lines({ 3: 'again' }) });
    expect(await asked(pr)).toEqual(['@acme/core', B]);
  });

  test('one earlier approver, when only a file with no owner changes', async () => {
    const pr = await asking();
    await asked(pr);
    for (const login of [A, B]) await pr.by(login).review(pr.pull);
    pr.push({ [FREE]: 'new\n' });
    expect(await asked(pr)).toEqual([A, A, B]);
  });
});

describe('when', () => {
  test('not on a draft', async () => {
    const pr = await asking({ fields: { draft: true } });
    expect(await asked(pr)).toEqual([]);
    await pr.by('agent').setDraft(pr.pull, false);
    expect(await asked(pr)).toEqual([A, B]);
  });

  test("not while it is the author's move, or on hold", async () => {
    const pr = await asking({ policy: { paired: [{ when: ['api'], also: [FREE] }] } });
    expect(await asked(pr)).toEqual([]);
    await pr.say('owner', '/warrant hold not now');
    pr.push({ [FREE]: 'new\n' });
    expect(await asked(pr)).toEqual([]);
    await pr.say('owner', '/warrant unhold');
    expect(await asked(pr)).toEqual([A, B]);
  });

  test('not with `gates: files`', async () => {
    const pr = await asking();
    await pr.judge({ gates: 'files' });
    expect(pr.github.reviewRequests(pr.pull).asked).toEqual([]);
  });
});

describe('nobody is asked twice', () => {
  const requestsSent = (pr: Stage) =>
    writesTo(pr.github).filter((write) => write.endsWith('requested_reviewers')).length;

  test('while the request is pending, whatever is pushed or approved by a comment', async () => {
    const pr = await asking();
    await asked(pr);
    await pr.say(B, '/warrant approve');
    pr.push({ [WEB]: lines({ 3: 'again' }) });
    await asked(pr);
    expect(requestsSent(pr)).toBe(2);
  });

  test('after the request was removed, and nobody in their place', async () => {
    const pr = await asking({ owners: `* @${A} @${B}\n` });
    await asked(pr);
    await pr.by('owner').removeRequest(pr.pull, A);
    pr.push({ [WEB]: lines({ 3: 'again' }) });
    expect(await asked(pr)).toEqual([A]);
  });

  test('after they commented, at first or after a lapse', async () => {
    const pr = await asking({ owners: `* @${A}\n` });
    await asked(pr);
    await pr.by(A).review(pr.pull, 'COMMENT');
    expect(await asked(pr)).toEqual([A]);
    await pr.by(A).review(pr.pull);
    pr.push({ [WEB]: lines({ 3: 'again' }) });
    expect(await asked(pr)).toEqual([A, A]);
    await pr.by(A).review(pr.pull, 'COMMENT');
    pr.push({ [WEB]: lines({ 4: 'and again' }) });
    expect(await asked(pr)).toEqual([A, A]);
  });
});

describe('a reviewer who cannot be requested', () => {
  test("a team, under a workflow's token, keeps nobody else from being asked", async () => {
    const pr = await asking({ owners: `/api/ @acme/core\n/web/ @${B}\n`, token: 'actions' });
    pr.github.addTeam('core', [A]);
    expect(await asked(pr)).toEqual([B]);
    expect(await pr.state()).toBe('pending');
  });

  test('a Brain who is no collaborator gives way to the next', async () => {
    const pr = await asking({ policy: { code_owners: 'off', brains: ['outsider', B] } });
    expect(await asked(pr)).toEqual([B]);
  });

  test("another organisation's team is not taken for ours", async () => {
    const pr = await asking({ owners: '* @other/core\n' });
    pr.github.addTeam('core', [A]);
    expect(await asked(pr)).toEqual([]);
  });

  test('an outage leaves the verdict alone, and the next run asks', async () => {
    const pr = await asking();
    pr.github.faults.add({ method: 'POST', path: '/requested_reviewers' }, { status: 502 });
    expect(await pr.state()).toBe('pending');
    pr.github.faults.clear();
    expect(await asked(pr)).toEqual([A, B]);
  });
});

const pushToWeb = (pr: Stage) => pr.push({ [WEB]: lines({ 3: 'again' }) });

test.each<[string, (pr: Stage) => Promise<unknown>]>([
  [
    'a push answers their request for changes',
    async (pr) => {
      await pr.by(B).review(pr.pull, 'REQUEST_CHANGES', { body: 'No.' });
      expect(await asked(pr)).toEqual([A, B]);
      pushToWeb(pr);
    },
  ],
  [
    'a push has their approval dismissed',
    async (pr) => {
      const review = await pr.by(B).review(pr.pull);
      pushToWeb(pr);
      await pr.github.as('owner').dismiss(pr.pull, review);
    },
  ],
  [
    'their approval came too soon after a push',
    async (pr) => {
      pushToWeb(pr);
      await pr.github.as(B).review(pr.pull);
    },
  ],
])('an owner is asked once more when %s', async (_, happen) => {
  const pr = await asking();
  await pr.judge();
  await pr.by(A).review(pr.pull);
  await happen(pr);
  expect(await asked(pr)).toEqual([A, B, B]);
});
