// Every form of the report, as the built App and library give it. After a change of wording, run this file with
// `--update` and read the difference in test/fixtures/reports/.
import { beforeAll, describe, expect, test } from 'vitest';
import { libraryOf, TODAY } from '../compatibility/checkout.ts';
import { openPull, withGitHub } from '../compatibility/pull-request.ts';
import { openRelease, PLAN, TASK } from '../compatibility/releases.ts';
import type { Result, Sandbox } from '../sandbox/index.ts';
import type { Files } from '../support/files.ts';

/** `comments` are a Brain's, and `build` is how the required check ends. */
type Scene = { files: Files; build?: string; comments?: string[]; conclusion: string };

// A recorded release never changes, so neither do the times and digests in its approval and run record.
const { base, change } = openRelease('1a8fc03');

const SCENES: Record<string, Scene> = {
  clear: { files: { 'README.md': 'Sessions.\n' }, comments: ['/warrant approve'], conclusion: 'clear' },
  waiting: { files: change, conclusion: 'waiting' },
  obstructed: {
    files: {
      ...change,
      [`${TASK}/contract.yml`]: null,
      [`${TASK}/approvals/c3.json`]: null,
      [`${TASK}/review-self.md`]: null,
      'api/v1/session.json': '{}\n',
    },
    build: 'failure',
    conclusion: 'obstructed',
  },
  'contract-breached': { files: { ...change, 'src/index.mjs': null }, conclusion: 'obstructed' },
  'stale-approval-and-waiver': {
    files: { ...change, [PLAN]: change[PLAN].replace('thirty', 'sixty'), [`${TASK}/review-external.md`]: null },
    comments: ['/warrant waive external_review The reviewer is away this week'],
    conclusion: 'obstructed',
  },
};

function statusText({ state, title, annotations }: Result): string {
  const marks = annotations.map(
    (each) => `${each.annotation_level} ${each.path}:${each.start_line}\n  ${each.title}\n  ${each.message}`,
  );
  return [`${state}: ${title}`, ...marks].join('\n\n');
}

async function reportsOf(github: Sandbox, name: string, { build, comments = [] }: Scene) {
  const { evaluatePullRequest, renderReport } = await libraryOf(TODAY);
  const pull = await openPull(github, name, build);
  for (const comment of comments) await github.as('reviewer-a').comment(pull, comment);
  await github.idle();
  const verdict = await evaluatePullRequest(`${github.repository}#${pull}`, { token: 'owner', apiUrl: github.url });
  const texts = {
    'terminal.txt': renderReport(verdict, 'text'),
    'comment.md': github.comments(pull).find(({ author }) => author === 'warrant[bot]')?.body,
    'page.html': renderReport(verdict, 'html'),
    'verdict.json': renderReport(verdict, 'json'),
    'status.txt': statusText(github.result(pull) as Result),
  };
  // The link to a failed check holds the sandbox's port, and an id that depends on what was written before.
  const checkLink = new RegExp(`${github.url}/${github.repository}/runs/\\d+`, 'g');
  const steady = (text: string) => `${text.replace(checkLink, 'https://example.com/build').trimEnd()}\n`;
  return Object.fromEntries(Object.entries(texts).map(([file, text]) => [file, steady(text)]));
}

const reports: Record<string, Record<string, string>> = {};

beforeAll(() => {
  const branches = Object.fromEntries(Object.entries(SCENES).map(([name, { files }]) => [name, files]));
  return withGitHub({ base, branches, time: '2027-01-15T09:00:00Z' }, async (github) => {
    await github.startApp();
    for (const [name, scene] of Object.entries(SCENES)) reports[name] = await reportsOf(github, name, scene);
  });
});

describe.each(Object.keys(SCENES))('%s', (name) => {
  test('has the conclusion that its snapshots are meant to show', () => {
    expect(JSON.parse(reports[name]['verdict.json']).conclusion).toBe(SCENES[name].conclusion);
  });

  test.each(['terminal.txt', 'comment.md', 'page.html', 'verdict.json', 'status.txt'])(
    '%s is as stored',
    async (file) => {
      await expect(reports[name][file]).toMatchFileSnapshot(`../fixtures/reports/${name}/${file}`);
    },
  );
});
