import { expect, test } from 'vitest';
import { sandboxForTest } from '../../sandbox/start.ts';
import { change, DAY, HOUR, jsonOf, landed, overviewOf, UNPLANNED, withPolicy } from './steps.ts';

const WAIVE = '/warrant waive plan It was agreed in the meeting';

test.each(['warrant', 'actions'])(
  'as %s published it, each open pull request has its party and its wait',
  async (token) => {
    const github = await sandboxForTest(withPolicy());
    await change(github, { token, title: 'Needs approval' });
    const draft = await change(github, { token, draft: true });
    await change(github, { token, draft: true });
    github.advance(3 * DAY);
    await change(github, { token, files: UNPLANNED });
    github.advance(5 * HOUR);
    await (await change(github, { token })).say('/warrant approve');
    github.advance(60);
    await change(github, { token: null });
    github.advance(60);
    await github.as('agent').setDraft(draft.pull, false);
    expect(await jsonOf(github)).toMatchObject({
      repositories: [{ open: 6, drafts: 1 }],
      waiting: [
        { number: 1, waits_for: 'brain', who: [], gates: ['merge_approval'] },
        { number: 4, waits_for: 'author', who: ['agent[bot]'], gates: expect.arrayContaining(['plan']) },
        { number: 5, waits_for: 'merge' },
        { number: 6, waits_for: 'gate', headline: null },
        { number: 2, waits_for: 'brain' },
      ],
    });
    const { stdout } = await overviewOf(github);
    expect(stdout).toMatch(/3 days {2}demo#1 Needs approval\n +- nobody asked \(merge_approval\)\n +0 min {2}demo#2/);
    expect(stdout).toMatch(/5 hours {2}demo#4/);
    expect(stdout).toContain('5 pull requests are open, besides 1 draft.');
  },
);

test('those whose review is requested are named, and a team that the token may not name is still counted', async () => {
  const github = await sandboxForTest(withPolicy());
  github.addTeam('core', ['reviewer-b']);
  const first = await change(github, { token: 'actions' });
  github.ci(first.pull, { warrant: 'failure' });
  await github.as('owner').requestReview(first.pull, 'reviewer-a', '@acme/core');
  github.advance(2 * DAY);
  await github.as('owner').requestReview((await change(github)).pull, 'reviewer-a');
  expect((await overviewOf(github)).stdout).toMatch(
    /reviewer-a +2 pull requests +up to 2 days\n +@acme\/core +1 pull request /,
  );
  const firstWho = async (token: string) =>
    (await jsonOf(github, ['acme'], { env: { GITHUB_TOKEN: token } })).waiting[0].who;
  expect(await firstWho('actions')).toEqual(['reviewer-a', 'a team']);
  const message = 'Your token has not been granted the required scopes to execute this query.';
  github.faults.add(
    { body: 'on Team' },
    {
      rewrite: () => ({ errors: [{ type: 'INSUFFICIENT_SCOPES', message }] }),
    },
  );
  expect(await firstWho('owner')).toEqual(['reviewer-a', 'a team']);
});

test('a running check, another base, and a pass that is only advice are told apart', async () => {
  const github = await sandboxForTest({
    ...withPolicy('checks: [{ name: build }]\n'),
    also: { api: withPolicy('enforcement: advise\n') },
  });
  const running = await change(github, { files: { 'src/a.js': 'run();\n' } });
  github.ci(running.pull, { build: 'in_progress' });
  await running.say('/warrant approve');
  github.as('owner').forcePush('topic', 'main');
  await change(github, { base: 'topic' });
  github.advance(60);
  await change(github.repo('api'));
  expect((await jsonOf(github)).waiting).toMatchObject([
    { number: 1, waits_for: 'checks' },
    { number: 2, waits_for: 'brain' },
    { repository: 'acme/api', waits_for: 'brain', headline: expect.stringContaining('advice only') },
  ]);
});

test('merges of the period are listed with their waivers, emergencies and what was never clear', async () => {
  const github = await sandboxForTest({ ...withPolicy(), required: [] });
  await landed(github, ['/warrant emergency Long ago']);
  github.advance(40 * DAY);
  await github.as('owner').comment(1, 'A late remark does not bring it into the period.');
  await landed(github);
  await landed(github, [WAIVE]);
  await landed(github, ['/warrant emergency Sign-in is down'], { token: 'actions' });
  const refused = await change(github);
  await refused.say('/warrant emergency I am no Brain', 'outsider');
  await refused.merge();
  await landed(github, [], { token: null });
  expect((await jsonOf(github)).merged).toMatchObject([
    { number: 6, kind: 'unknown', clear: null, waivers: null, no_data: 'no result is seen' },
    { number: 5, kind: 'not_clear', waivers: [], merged_by: 'owner' },
    { number: 4, kind: 'emergency', waivers: [{ by: 'reviewer-a', reason: 'Sign-in is down' }] },
    { number: 3, kind: 'waived', waivers: [{ kind: 'waive', target: 'plan' }] },
    { number: 2, kind: 'clear', clear: true, waivers: [] },
  ]);
  const { stdout } = await overviewOf(github, ['acme', '--days', '41']);
  expect(stdout).toMatch(
    /last 41 days\. 6 pull requests since.*Sign-in is down.*Long ago.*waived plan: It was agreed/s,
  );
});

test('a report that was edited, imitated, outdated or of another release is not believed, and hides no waiver', async () => {
  const github = await sandboxForTest({ ...withPolicy(), required: [] });
  const rewrites: [string, (body: string) => string][] = [
    ['reviewer-b', (body) => body.replace(/"waivers":\[.*\],/, '"waivers":[],')],
    ['warrant', (body) => body.replace(/\n<!-- warrant:data.*/, '')],
    ['warrant', (body) => body.replace('"version":1', '"version":2')],
    ['warrant', (body) => body.replace('"head":"', '"head":"0')],
  ];
  for (const [by, rewrite] of rewrites) {
    const { id, body } = (await landed(github, [WAIVE])).report();
    await github.as(by).editComment(id, rewrite(body));
  }
  const imitated = await landed(github, [WAIVE]);
  const { id, body } = imitated.report();
  await github.as('owner').deleteComment(id);
  await github.as('agent').comment(imitated.pull, body);
  const { merged } = await jsonOf(github);
  expect(merged.reverse().map(({ kind, no_data }: any) => [kind, no_data])).toEqual([
    ['waived', 'reviewer-b edited the report'],
    ['waived', 'the report has no data, as in release 0.1.0'],
    ['waived', "this release cannot read the report's data"],
    ['waived', 'the report is about another commit'],
    ['waived', 'there is no report'],
  ]);
  expect(merged[0]).toMatchObject({ waivers: [], omitted_waivers: 1 });
});

test("an author's own result and report are not believed, with or without the gate's beside them", async () => {
  const github = await sandboxForTest({ ...withPolicy(), required: [] });
  const waived = await landed(github, [WAIVE]);
  const template = waived.report().body.replace(/"waivers":\[.*\],/, '"waivers":[],');
  const imitate = async (pull: number, by: string, result: boolean) => {
    const { body } = await github.as(by).request('GET', `~/pulls/${pull}`);
    await github.as(by).comment(pull, template.replace(/"head":"\w+"/, `"head":"${body.head.sha}"`));
    if (result) await github.as(by).status(pull, 'warrant', 'success', { description: 'Clear in light mode.' });
  };
  for (const [author, token, result] of [
    ['agent', null, false],
    ['agent', null, true],
    ['reviewer-b', 'actions', true],
    ['agent', 'warrant', true],
  ] as const) {
    github.advance(60);
    await imitate((await change(github, { author, token })).pull, author, result);
  }
  expect((await jsonOf(github)).waiting).toMatchObject([
    { waits_for: 'gate' },
    { waits_for: 'unknown', no_data: 'its result is from agent[bot], not from the gate' },
    { waits_for: 'unknown', no_data: 'its result is from reviewer-b, not from the gate' },
    { waits_for: 'brain', no_data: null },
  ]);
});

test('where the check is pinned to the App, no workflow, person or other App speaks for the gate', async () => {
  const github = await sandboxForTest({ ...withPolicy(), required: [{ context: 'warrant', integration_id: 424242 }] });
  github.addBot('other');
  await change(github, { token: 'actions' });
  await github.as('owner').status((await change(github, { token: null })).pull, 'warrant');
  await github.as('other').check((await change(github, { token: null })).pull, 'warrant');
  await github.as('other').check((await change(github)).pull, 'warrant');
  const { waiting } = await jsonOf(github);
  expect(waiting.map(({ waits_for }: any) => waits_for)).toEqual(['unknown', 'unknown', 'unknown', 'brain']);
});

test('a result that comes after the merge does not change how it merged', async () => {
  const github = await sandboxForTest(withPolicy());
  const { pull } = await landed(github, [], { token: 'actions' });
  github.advance(60);
  await github.as('actions').status(pull, 'warrant', 'pending');
  expect((await jsonOf(github)).merged).toMatchObject([{ kind: 'clear' }]);
});

test('long lists of pull requests, comments and checks are read to their end', async () => {
  const github = await sandboxForTest({ ...withPolicy(), required: [], validate: false });
  for (let index = 0; index < 30; index++) await (await change(github, { token: null })).merge();
  github.advance(40 * DAY);
  for (let index = 0; index < 26; index++) {
    await (await change(github, { token: null })).merge();
    await change(github, { token: null });
  }
  const last = await change(github, { token: null });
  for (let index = 0; index < 101; index++) await github.as('outsider').comment(last.pull, 'Me too.');
  github.ci(last.pull, Object.fromEntries(Array.from({ length: 101 }, (_, index) => [`job ${index}`, 'success'])));
  await last.judge('actions');
  const { waiting, merged } = await jsonOf(github);
  expect([waiting.length, merged.length]).toEqual([27, 26]);
  expect(waiting.at(-1)).toMatchObject({ number: last.pull, waits_for: 'brain' });
});

test('titles and reasons stay text in the terminal, on the page and in the report', async () => {
  const github = await sandboxForTest(withPolicy('banned_words: [stupid]\n'));
  const hostile = '<img src=x onerror="a()"> --> \u001b[2J\u202e @acme/all Stupid';
  await change(github, { title: hostile });
  const waived = await landed(github, [`/warrant waive plan ${hostile} <3`], { title: hostile });
  expect(waived.report().body.split('\n')[1]).toMatch(/^<!-- warrant:data [^<>@]+ -->$/);
  const [terminal, page, json] = await Promise.all(
    ['text', 'html', 'json'].map(async (format) => (await overviewOf(github, ['acme', '--format', format])).stdout),
  );
  for (const output of [terminal, page, json]) {
    for (const obeyed of ['\u001b', '\u202e', 'Stupid']) expect(output).not.toContain(obeyed);
  }
  expect(terminal).toContain('<img src=x onerror="a()"> --> \\u001b[2J\\u202e @acme/all ******');
  expect(page.match(/&lt;img src=x onerror=&quot;a\(\)&quot;&gt;/g)).toHaveLength(2);
  expect(page).toMatch(/waived plan: --&gt; .* &lt;3/);
  expect(page).not.toMatch(/<(img|script|link)|url\(/);
  expect(page).toContain('<svg');
});

test.each(['reviewer-a', 'agent'])("%s's status and report after the merge do not erase an emergency", async (by) => {
  const github = await sandboxForTest(withPolicy());
  const pr = await landed(github, ['/warrant emergency The site is down'], { token: 'actions' });
  github.advance(60);
  await github.as(by).status(pr.pull, 'warrant', 'success');
  await github.as(by).comment(pr.pull, pr.report().body.replace(/"waivers":\[.*\],/, '"waivers":[],'));
  expect((await jsonOf(github)).merged).toMatchObject([{ kind: 'emergency' }]);
});
