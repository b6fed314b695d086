import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { retrySeconds } from '../../../src/bot/outcome.ts';
import { problemsOf } from '../../../src/core/model/problem.ts';
import { cleared, HOLD, lines, reportsOn, stage, writesTo } from '../../bot/stage.ts';
import type { Fault, Match } from '../../sandbox/index.ts';
import { BASE, finishedChange, PROJECT } from '../../support/example.ts';

const FAULTS: [string, Fault][] = [
  ['403', { status: 403 }],
  ['404', { status: 404 }],
  ['500', { status: 500 }],
  ['a reply cut short', { truncate: true }],
  ['a rate limit', { status: 429, retryAfter: 900 }],
];

describe('when a read fails', () => {
  test.each(FAULTS)('%s on any one kind of read never leaves a pass standing', async (_, fault) => {
    const pr = await cleared({ base: BASE, change: finishedChange() });
    pr.by('agent').squash(pr.pull);
    const reads: Match[] = [
      ...['/files', '/timeline', '/activity', '/permission', '/compare'].map((path) => ({ path })),
      ...['viewer', 'object\\(expression'].map((text) => ({ path: '/graphql', body: new RegExp(text) })),
    ];
    for (const read of reads) {
      expect(await pr.state()).toBe('success');
      const rule = pr.github.faults.add(read, fault);
      expect([read, await pr.state()]).toEqual([read, expect.stringMatching(/failure|pending/)]);
      rule.remove();
    }
  });

  test('an error names its cause, and a refusal the permission', async () => {
    const pr = await cleared();
    pr.github.faults.add({ path: '/files' }, { status: 403 });
    const { state, report } = await pr.judge();
    expect(state).toBe('failure');
    expect(report).toMatch(/403[\s\S]*pull-requests: read/);
  });

  test.each<[string, Fault]>([
    ['500', { status: 500 }],
    ['a dropped connection', { hang: 1 }],
    ['a reply cut short', { truncate: true }],
    ['a short rate limit', { status: 403, retryAfter: 1 }],
    ['a list that lacks a file', { rewrite: () => [] }],
  ])('%s that passes is tried again, and nothing is written', async (_, fault) => {
    const pr = await cleared();
    pr.github.faults.add({ path: '/files', times: 1 }, fault);
    pr.github.requests.length = 0;
    expect(await pr.state()).toBe('success');
    expect(writesTo(pr.github)).toEqual([]);
  });

  test('a long rate limit is not hammered, and says how long to wait', async () => {
    const pr = await cleared();
    const rule = pr.github.faults.add({ path: '/graphql' }, { status: 403, retryAfter: 120 });
    const { state, outcome } = await pr.judge();
    expect([state, rule.hits, retrySeconds(outcome)]).toEqual(['failure', 1, 120]);
  });

  test('a timeline that lacks the latest label event is not judged', async () => {
    const pr = await cleared();
    await pr.by('reviewer-a').unlabel(pr.pull, 'brain:approved');
    pr.github.faults.add({ path: '/timeline', times: 1 }, { rewrite: (items) => items.slice(0, -1) });
    expect(await pr.judge()).toMatchObject({ state: 'pending', labels: [] });
  });

  test('a timeline that lacks one of two label events in the same second is not judged', async () => {
    const pr = await cleared();
    await pr.by('reviewer-a').label(pr.pull, 'docs');
    await pr.github.as('reviewer-a').unlabel(pr.pull, 'docs');
    await pr.github.as('reviewer-a').unlabel(pr.pull, 'brain:approved');
    pr.github.faults.add({ path: '/timeline', times: 1 }, { rewrite: (items) => items.slice(0, -1) });
    expect(await pr.judge()).toMatchObject({ state: 'pending', labels: [] });
  });

  test.each([
    ['approve plan', '/warrant approve plan '],
    ['waive scope it is fine', '/warrant emergency'],
  ])('without push records, the reply to "%s" offers %s and no merge approval', async (command, way) => {
    const pr = await stage();
    pr.github.quirks.activity = 'empty';
    const id = await pr.say('reviewer-a', `/warrant ${command}`);
    await pr.judge();
    expect(pr.replyTo(id)).toContain(way);
    expect(pr.replyTo(id)).not.toMatch(/approve [0-9a-f]{40}/);
  });

  test('a push between two reads is not judged as a mix of both heads', async () => {
    const pr = await stage();
    const files = pr.github.faults.hold({ path: '/files' }, { applied: true });
    const state = pr.github.faults.hold({ path: '/graphql' });
    const judging = pr.judge();
    await files.reached;
    pr.push({ 'notes.txt': lines().toUpperCase() });
    files.release();
    state.release();
    expect((await judging).mode).toBe('light');
  });
});

describe('when a write fails', () => {
  test.each([true, false])('a 502 on a comment (carried out: %s) never posts twice', async (applied) => {
    const pr = await stage();
    await pr.say('agent', '/warrant help');
    for (const body of ['warrant:report', 'warrant:reply'])
      pr.github.faults.add({ method: 'POST', path: '/comments', body, times: 1 }, { status: 502, applied });
    await pr.judge();
    expect(pr.github.comments(pr.pull)).toHaveLength(3);
  });

  test('a reply is not repeated when its reaction failed', async () => {
    const pr = await stage();
    const id = await pr.say('agent', '/warrant help');
    const rule = pr.github.faults.add({ path: '/reactions' }, { status: 500 });
    await pr.judge();
    rule.remove();
    await pr.judge();
    expect([pr.github.comments(pr.pull).length, pr.reactions(id)]).toEqual([3, ['+1']]);
  });

  test('a token that may not react still replies to every command', async () => {
    const pr = await stage();
    pr.github.faults.add({ path: '/reactions' }, { status: 403 });
    await pr.say('reviewer-a', '/warrant recheck');
    const id = await pr.say('triager', '/warrant approve');
    await pr.judge();
    expect(pr.replyTo(id)).toContain('not a Brain');
  });

  test('a label that may not be created names the permission, which the App and the workflow both ask for', async () => {
    const pr = await cleared();
    await pr.say('reviewer-a', '/warrant revoke');
    pr.github.faults.add({ method: 'POST', path: '/labels' }, { status: 403 });
    expect(problemsOf((await pr.judge()).outcome.errors[0])[0]?.fix).toContain('issues: write');
    const read = (name: string) => parse(readFileSync(join(PROJECT, name), 'utf8'));
    expect(read('app.yml').default_permissions.issues).toBe('write');
    expect(read('examples/warrant.yml').permissions.issues).toBe('write');
  });

  test('a block is published though the comment and the label are refused', async () => {
    const pr = await cleared();
    const id = await pr.say('reviewer-a', '/warrant hold wait');
    const rule = pr.github.faults.add({ method: 'POST', path: '/labels' }, { status: 403 });
    pr.github.faults.add({ method: 'PATCH' }, { status: 403 });
    expect(await pr.state()).toBe('failure');
    rule.remove();
    expect((await pr.judge()).labels).toContain(HOLD);
    expect(pr.reactions(id)).toEqual(['+1']);
  });

  test('a result that GitHub refuses for its content is replaced by a plain one, not by the old pass', async () => {
    const pr = await cleared();
    await pr.say('reviewer-a', '/warrant hold a reason that is refused');
    pr.github.faults.add({ path: '/check-runs', body: 'a reason that is refused' }, { status: 422 });
    expect(await pr.state()).toBe('failure');
  });

  test('two runs at once leave one report', async () => {
    const pr = await stage({ token: 'actions' });
    await Promise.all([pr.judge({ overlapping: true }), pr.judge({ overlapping: true })]);
    expect(reportsOn(pr.github, pr.pull)).toHaveLength(1);
  });

  test('a report that somebody edited or deleted is written again', async () => {
    const pr = await stage();
    const { report } = await pr.judge();
    const id = () => reportsOn(pr.github, pr.pull)[0]?.id as number;
    await pr.by('agent').editComment(id(), report.replace('waiting', 'clear'));
    expect((await pr.judge()).report).toBe(report);
    await pr.by('agent').deleteComment(id());
    expect((await pr.judge()).report).toBe(report);
  });
});

describe("past GitHub's limits", () => {
  const files = (total: number) =>
    Object.fromEntries(Array.from({ length: total }, (_, index) => [`test/${index % 50}/${index}.txt`, 'same\n']));

  test('a file on the last page of the list is seen', async () => {
    const pr = await stage({ change: { ...files(230), 'z/auth/login.txt': 'new\n' } });
    expect((await pr.judge()).mode).toBe('standard');
  });

  test('over 3,000 files block with a message, whatever was approved', async () => {
    const pr = await stage({ change: files(3001), sandbox: { validate: false } });
    await pr.approve();
    expect(await pr.judge()).toMatchObject({ state: 'failure', report: expect.stringContaining('3001 files') });
  });

  test('a task line in a commit past the 250th is read', async () => {
    const pr = await stage({ sandbox: { validate: false } });
    for (let index = 0; index < 255; index++) pr.push({}, index === 253 ? 'Fix\n\nTask: TASK-0404' : undefined);
    expect((await pr.judge()).report).toContain('TASK-0404');
  });
});

test('a server that knows no stacks is asked without them', async () => {
  const pr = await stage();
  const errors = [{ message: "Field 'stack' doesn't exist on type 'PullRequest'" }];
  pr.github.faults.add({ body: 'stack {' }, { rewrite: () => ({ errors }) });
  expect(await pr.state()).toBe('pending');
});

test.each(['userContentEdits', 'headRepository'])(
  'a token that is refused %s can still clear a change',
  async (field) => {
    const pr = await stage();
    const rewrite = ({ data }: any) => {
      data.repository.pullRequest[field] = null;
      return { data, errors: [{ type: 'FORBIDDEN', message: 'Refused', path: ['repository', 'pullRequest', field] }] };
    };
    pr.github.faults.add({ body: 'recent:' }, { rewrite });
    await pr.say('reviewer-a', `/warrant approve ${pr.github.sha('fix')}`);
    expect(await pr.state()).toBe('success');
  },
);
