import { expect, test } from 'vitest';
import type { Files } from '../../support/repo.ts';
import { checkout, onMain } from '../setup/checkout.ts';

const LEAN = { '.github/warrant.yml': 'preset: lean\n' };
const GOAL = 'Tokens never expired, so a stolen one worked for ever. They are refused after an hour.';
const code = (stem: string): Files => Object.fromEntries([1, 2, 3, 4].map((at) => [`src/${stem}${at}.ts`, `${at}\n`]));

test('each merge is judged with both presets, and the policy as written keeps the top-level fields', () => {
  const repo = onMain({ '.github/warrant.yml': 'modes: { light: { max_files: 9 } }\n' });
  repo.write({ ...code('a'), ...code('b') }).commit(`Expire tokens (#1)\n\n${GOAL}`);
  const result = repo.json('replay');
  expect(result).toMatchObject({
    preset: 'full',
    blocked: 1,
    presets: [
      { preset: 'full', passed: 0, blocked: 1, gates: [{ gate: 'plan' }] },
      { preset: 'lean', passed: 1, blocked: 0, gates: [] },
    ],
    changes: [
      {
        outcome: 'blocked',
        description: 'git',
        presets: { full: { outcome: 'blocked' }, lean: { outcome: 'passed', mode: 'light' } },
      },
    ],
  });
  expect(repo.warrant('replay').stdout).toMatch(/full +lean\n +passed +0 \(0%\) +1 \(100%\)\n/);
  expect(repo.warrant('replay', '--format', 'html').stdout).toContain('passed</th><td>0 (0%)</td><td>1 (100%)</td>');
  expect(repo.warrant('init', '--dry-run').stdout).toMatch(/With each preset +full +lean/);
});

test('a pull request that says next to nothing in git is marked and counted apart, and a direct push is not', () => {
  const repo = onMain(LEAN);
  repo
    .write(code('a'))
    .commit('wip')
    .write(code('b'))
    .commit('wip (#2)\n\nSigned-off-by: Somebody With A Long Name <a@example.com>');
  expect(repo.json('replay')).toMatchObject({
    blocked: 2,
    blocked_without_description: 1,
    descriptions: { git: 1, missing: 1, github: 0, asked_github: false },
    changes: [{ outcome: 'blocked', description: 'missing' }, { description: 'git' }],
  });
  expect(repo.warrant('replay').stdout).toMatch(
    /which leaves 1 \(50%\).*GITHUB_TOKEN.*\(#2\) \[description not in git\]/s,
  );
});

test("a merge commit's own message counts, with its Task line", () => {
  const repo = onMain({ ...LEAN, 'docs/working/TASK-1/plan.md': `## Goal\n\n${GOAL}\n` });
  for (const [at, said] of [GOAL, 'Task: TASK-1'].entries()) {
    repo.git('switch', '-qc', `work${at}`);
    repo
      .write(code(`m${at}`))
      .commit('wip')
      .git('switch', '-q', 'main');
    repo.git(
      'merge',
      '-q',
      '--no-ff',
      `work${at}`,
      '-m',
      `Merge pull request #${at + 1} from acme/work\n\nExpire\n\n${said}`,
    );
  }
  expect(repo.json('replay').changes).toMatchObject([
    { title: 'Expire', tasks: ['TASK-1'] },
    { title: 'Expire', description: 'git', outcome: 'passed', tasks: ['description'] },
  ]);
});

/** A checkout whose last merge is a pull request with `body`, of which git knows nothing. */
async function mergedWith(body: string) {
  const setup = await checkout(LEAN);
  const owner = setup.github.as('owner');
  owner.commit('work', code('a'), 'wip');
  await owner.merge(await owner.open('work', { title: 'wip', body }));
  await setup.shell('git pull -q --ff-only origin main');
  const replay = async (...args: string[]) =>
    JSON.parse((await setup.warrant('replay', '--base', 'main', '--format', 'json', ...args)).stdout);
  return { ...setup, replay };
}

test('with a token the real descriptions are read, many in one request, and only for their own merges', async () => {
  const { repo, github, replay } = await mergedWith(`## Summary\n\n${GOAL}\n`);
  for (const number of [1, 77, 99_999_999_999]) repo.write(code(`n${number}`)).commit(`wip (#${number})`);
  const before = github.requests.length;
  const { changes, descriptions } = await replay();
  expect(github.requests.length - before).toBe(1);
  expect(descriptions).toMatchObject({ github: 1, missing: 3, error: null });
  expect(changes.map(({ outcome }: any) => outcome)).toEqual(['blocked', 'blocked', 'blocked', 'passed']);
  expect((await replay('--offline')).changes.at(-1)).toMatchObject({ description: 'missing', outcome: 'blocked' });
  expect(github.requests.length - before).toBe(1);
});

test('when GitHub refuses, the commit messages stand in and the cause is given', async () => {
  const { github, warrant } = await mergedWith(GOAL);
  github.faults.add({ path: '/graphql' }, { status: 401 });
  expect(await warrant('replay', '--base', 'main')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Commit messages stand in .* GitHub answered 401/),
  });
});
