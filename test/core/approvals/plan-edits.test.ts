import { describe, expect, test } from 'vitest';
import {
  ACTS,
  CRITERION,
  code,
  GOAL,
  ISSUE,
  type LeanStage,
  leanCleared,
  leanStage,
  modules,
  PLAN,
  WEAKENED,
} from '../../bot/lean.ts';
import { PLAN_APPROVED, stage } from '../../bot/stage.ts';
import { BASE, CHANGE, finishedChange, TASK } from '../../support/example.ts';

const TICKED = PLAN.replaceAll('[ ]', '[x]');
const BOT_SECTION = `<!-- This is an auto-generated comment: release notes by coderabbit.ai -->
## Summary by CodeRabbit

- Baskets expire.
<!-- end of auto-generated comment: release notes by coderabbit.ai -->`;

async function expectVoided(pr: LeanStage, words: string) {
  const { state, codes, labels, verdict } = await pr.judge();
  expect([state === 'success', labels]).toEqual([false, []]);
  expect(codes).toContain('approval_stale');
  expect(verdict?.changed_since?.[0]?.plan.join('\n')).toContain(words);
}

describe.each([
  ['description', PLAN, (pr: LeanStage, text: string) => pr.describe(text), (pr: LeanStage) => pr.pull],
  ['issue', 'Fixes #1', (pr: LeanStage, text: string) => pr.editIssue(text), () => ISSUE],
])('where the %s is the plan', (_, body, rewrite, numberOf) => {
  test.each([
    ['the goal', PLAN.replace('a week', 'a year'), 'the goal'],
    ['a criterion', WEAKENED, `the criterion "${CRITERION}" became`],
    ['the files', PLAN.replace('- src/basket/', '- src/'), 'the listed path'],
    ['the mode', `Mode: high_risk\n\n${PLAN}`, 'the mode "high_risk" was added'],
    ['the known issues', PLAN.replace('- Baskets of guests are not covered.', 'None.'), 'the known issue'],
    ['everything, by emptying it', '', `the goal "${GOAL}" was removed`],
  ])('an edit to %s voids an approval', async (_, text, words) => {
    const pr = await leanCleared({ body });
    await rewrite(pr, text);
    await expectVoided(pr, words);
  });

  const table = (header: string, row: string) => `## Why\n\n${GOAL}\n\n## Criteria\n\n${header}\n|---|---|\n${row}\n`;
  const fenced = (answer: string) =>
    PLAN.replace(CRITERION, `${CRITERION}, and the API answers:\n  \`\`\`http\n  ${answer}\n  \`\`\``);
  const led = (lead: string) => PLAN.replace('criteria\n', `criteria\n\n${lead}\n`);
  test.each([
    ['a number in a table', ...['5', '5000'].map((n) => table('| Case | Limit |', `| Logins a minute | ${n} |`))],
    [
      'a wanted result',
      ...['refused with 401', 'let in'].map((r) => table('| Case | Result |', `| Old token | ${r} |`)),
    ],
    ['words after a pass mark', PLAN, PLAN.replace(CRITERION, `${CRITERION} - OK, but only for admins`)],
    ['a code block in a criterion', fenced('410 Gone'), fenced('200 OK')],
    ['the line before the criteria', led('All of these must hold:'), led('Any one of these is enough:')],
    ['a quotation among the criteria', PLAN, led('> The first is optional.')],
    ['their heading', PLAN, PLAN.replace('Acceptance criteria', 'Acceptance criteria (optional)')],
    ['a second goal', `${PLAN}\n## Why\n\nOld baskets hold stock.\n`, `${PLAN}\n## Why\n\nAccounts must go too.\n`],
  ])('an edit to %s voids an approval too', async (_, before, after) => {
    const pr = await leanCleared({ body: body === PLAN ? before : body, issue: before });
    await rewrite(pr, after);
    await expectVoided(pr, 'in ');
  });

  test('a bare pass mark, a picture and a new order void nothing', async () => {
    const pr = await leanCleared({ body });
    const moved = PLAN.replace(`- [ ] ${CRITERION}\n`, '').replace('its items\n', `its items\n- [ ] ${CRITERION}\n`);
    for (const text of [
      PLAN.replace(CRITERION, `${CRITERION} — PASS`),
      led('![shot](https://example.com/a.png)'),
      moved,
    ]) {
      await rewrite(pr, text);
      expect(await pr.state(), text).toBe('success');
    }
  });

  test("ticks, other sections, a bot's section and line ends void nothing", async () => {
    const pr = await leanCleared({ body });
    const pictured = TICKED.replace('None so far.', 'The basket page looks as before.');
    for (const text of [TICKED, pictured, `${pictured}\n${BOT_SECTION}`, PLAN.replaceAll('\n', '\r\n')]) {
      await rewrite(pr, text);
      expect(await pr.state(), text).toBe('success');
    }
  });

  test('an edit that is undone still voids it, and a new approval covers the text', async () => {
    const pr = await leanCleared({ body });
    await rewrite(pr, WEAKENED);
    await rewrite(pr, PLAN);
    await expectVoided(pr, 'may be empty');
    await pr.approve();
    expect(await pr.judge()).toMatchObject({ state: 'success', codes: [] });
  });

  test.each(['null', 'deleted'])('a tick voids it once the earlier text is erased, and reads as %s', async (form) => {
    const pr = await leanCleared({ body });
    if (form === 'deleted') pr.github.quirks.erasedText = form;
    await rewrite(pr, TICKED);
    await pr.by('owner').eraseVersion(numberOf(pr));
    const { state, report } = await pr.judge();
    expect([state, report]).toEqual(['pending', expect.stringContaining('GitHub does not have every version')]);
  });

  test('a version that was replaced before the approval may be erased', async () => {
    const pr = await leanStage({ body });
    await rewrite(pr, WEAKENED);
    await pr.approve();
    await pr.by('owner').eraseVersion(numberOf(pr));
    expect(await pr.state()).toBe('success');
  });

  test('an edit cannot be buried under more ticks than GitHub keeps', async () => {
    const pr = await leanCleared({ body });
    for (let turn = 0; turn < 102; turn++) await rewrite(pr, turn % 2 ? WEAKENED.replace('[ ]', '[x]') : WEAKENED);
    expect(await pr.state()).toBe('pending');
  });

  test.each([
    [0, 'approval_stale'],
    [10, 'approval_too_soon'],
    [11, undefined],
  ])('an approval %i seconds after an edit gives %s', async (seconds, refusal) => {
    const pr = await leanStage({ body });
    await rewrite(pr, WEAKENED);
    pr.github.advance(seconds);
    await pr.github.as('reviewer-a').review(pr.pull);
    expect((await pr.judge()).codes.find((each) => /stale|soon/.test(each))).toBe(refusal);
  });

  test('a waiver lapses with an edit, and not with a tick', async () => {
    const pr = await leanStage({ body, change: { ...modules('src/basket'), 'src/prices.ts': code('price') } });
    await pr.say('reviewer-a', '/warrant waive scope the prices belong to it');
    await rewrite(pr, TICKED);
    expect((await pr.judge()).gates.scope).toBe('waived');
    await rewrite(pr, WEAKENED);
    expect((await pr.judge()).gates.scope).toBe('fail');
  });

  test('a plan approval outlasts pushes, and not an edit', async () => {
    const pr = await leanStage({ body });
    await pr.by('reviewer-a').label(pr.pull, PLAN_APPROVED);
    pr.pushGreen(modules('src/basket/more', 1));
    expect((await pr.judge()).gates.plan_approval).toBe('pass');
    await rewrite(pr, WEAKENED);
    expect(await pr.judge()).toMatchObject({ gates: { plan_approval: 'waiting' }, labels: [] });
  });

  test('`changed_since` tells both the files and the plan', async () => {
    const pr = await leanCleared({ body });
    const head = pr.github.sha(pr.pull);
    pr.pushGreen({ 'src/basket/part-0.ts': code('other') });
    await rewrite(pr, WEAKENED);
    const { verdict, report } = await pr.judge();
    expect(verdict?.changed_since).toMatchObject([
      { by: 'reviewer-a', head, paths: ['src/basket/part-0.ts'], plan: [expect.stringContaining('may be empty')] },
    ]);
    expect(report).toMatch(/part-0\.ts[\s\S]*became|became[\s\S]*part-0\.ts/);
  });

  test('a run that read it before an edit leaves no pass over the run that read it after', async () => {
    const pr = await leanStage({ body, token: 'actions' });
    await pr.approve();
    const write = pr.github.faults.hold({ method: 'POST', path: '/statuses/' });
    const slow = pr.judge({ overlapping: true });
    await write.reached;
    await rewrite(pr, WEAKENED);
    expect(await pr.state()).toBe('pending');
    write.release();
    expect((await slow).state).toBe('pending');
  });
});

test.each(['Task: #1', 'Fixes #1'])('a run notices by itself that the issue of "%s" was edited', async (body) => {
  const pr = await leanStage({ body, token: 'actions' });
  await ACTS.review(pr);
  const write = pr.github.faults.hold({ method: 'POST', path: '/statuses/' });
  const slow = pr.judge({ overlapping: true });
  await write.reached;
  await pr.editIssue(WEAKENED);
  write.release();
  expect((await slow).state).toBe('pending');
  expect(pr.github.result(pr.pull)?.history.map(({ state }) => state)).toEqual(['success', 'pending']);
});

describe('which issues are the plan', () => {
  const issue = '## Acceptance criteria\n\n- The owner of an emptied basket gets a mail\n';
  const linked = `Fixes #1\n\n${PLAN}`;

  test.each<[string, string, (pr: LeanStage) => Promise<unknown>, string]>([
    ['linking one', PLAN, (pr) => pr.describe(linked), 'the issue "#1" was added'],
    ['unlinking one', linked, (pr) => pr.describe(PLAN), 'the issue "#1" was removed'],
    ['closing one', linked, (pr) => pr.by('owner').close(ISSUE), '#1 was closed'],
  ])('%s voids an approval', async (_, body, act, words) => {
    const pr = await leanCleared({ body, issue });
    await act(pr);
    await expectVoided(pr, words);
  });

  test('reopening one voids an approval that was given without it', async () => {
    const pr = await leanCleared({ body: linked, issue, first: ({ by }) => by('owner').close(ISSUE) });
    await pr.editIssue(`${issue}- So does the shop\n`);
    expect(await pr.state()).toBe('success');
    await pr.by('owner').reopen(ISSUE);
    await expectVoided(pr, '#1 was reopened');
  });

  test('closing one that was emptied after the approval does not hide that edit', async () => {
    const pr = await leanCleared({ body: linked, issue });
    await pr.editIssue('');
    await pr.by('owner').close(ISSUE);
    await expectVoided(pr, 'gets a mail');
  });

  test('nor does emptying one after closing it hide that it was closed', async () => {
    const pr = await leanCleared({ body: linked, issue });
    await pr.by('owner').close(ISSUE);
    await pr.editIssue('');
    await expectVoided(pr, '#1 was closed');
  });

  test('another keyword for the same issue voids nothing', async () => {
    const pr = await leanCleared({ body: linked, issue });
    await pr.describe(linked.replace('Fixes', 'Task:'));
    expect(await pr.state()).toBe('success');
  });
});

describe('where the plan is in git', () => {
  const FILE = 'docs/plans/baskets.md';
  const change = { ...modules('src/basket'), [FILE]: PLAN };

  test.each([
    ['a plan file', change],
    ['a task folder', { ...modules('src/basket'), 'docs/working/BASKET-1/plan.md': PLAN.replace('Summary', 'Goal') }],
  ])('no edit to the description or an issue voids the approval of %s', async (_, files) => {
    const pr = await leanCleared({ change: files, body: `Fixes #1\n\n${PLAN}` });
    await pr.editIssue(WEAKENED);
    await pr.describe('Quite another thing.');
    expect(await pr.state()).toBe('success');
  });

  test("a plan file's approval outlasts code and ticks, and not an edit to it", async () => {
    const pr = await leanStage({ change: { [FILE]: PLAN }, body: '' });
    await pr.by('reviewer-a').label(pr.pull, PLAN_APPROVED);
    pr.pushGreen({ ...change, [FILE]: TICKED });
    expect(await pr.judge()).toMatchObject({ mode: 'standard', gates: { plan_approval: 'pass' } });
    pr.pushGreen({ [FILE]: WEAKENED });
    expect((await pr.judge()).gates.plan_approval).toBe('waiting');
  });

  test('the approval of a plan file does not pass to the description when the file goes', async () => {
    const pr = await leanStage({ change, body: WEAKENED });
    await pr.by('reviewer-a').label(pr.pull, PLAN_APPROVED);
    pr.pushGreen({ [FILE]: null });
    expect((await pr.judge()).gates.plan_approval).toBe('waiting');
  });
});

describe('under `full`', () => {
  test('a plan with no code is asked for its approval, and merges with a merge approval', async () => {
    const plan = { [`${TASK}/plan.md`]: CHANGE[`${TASK}/plan.md`] as string };
    const pr = await stage({ base: BASE, change: plan });
    const asked = await pr.judge();
    expect(asked).toMatchObject({ state: 'pending', gates: { plan_approval: 'waiting' } });
    expect(asked.report).toContain('warrant approve');
    await pr.approve();
    expect(await pr.state()).toBe('success');
    expect((await pr.by('owner').merge(pr.pull)).status).toBe(200);
  });

  test('a plan that is approved on GitHub and has no approval file says why that is not enough', async () => {
    const { [`${TASK}/approvals/c3.json`]: _, ...change } = finishedChange();
    const pr = await stage({ base: BASE, change });
    await pr.by('reviewer-a').label(pr.pull, PLAN_APPROVED);
    const { codes, report } = await pr.judge();
    expect(codes).toContain('approval_missing');
    expect(report).toMatch(/reviewer-a approved this plan on the pull request, but .* also asks for the file/);
  });
});
