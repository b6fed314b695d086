import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { sandboxForTest } from '../sandbox/start.ts';
import { finishedChange } from '../support/example.ts';
import { tempDir } from '../support/repo.ts';
import { envWithWarrant, page } from './manual.ts';

const commandsUnder = (name: string, heading: string) =>
  page(name)
    .blocks.filter(({ language, under }) => language === 'sh' && under === heading)
    .map(({ code }) => code);

/** Runs shell lines as the admin of a repository that nothing protects yet. */
async function follow(lines: string) {
  const files = {
    ...finishedChange(),
    'README.md': 'Helo\n',
    'package.json': '{ "scripts": { "test": "node --test" } }\n',
    'a.test.js': "require('node:test')('adds', () => {});\n",
  };
  const github = await sandboxForTest({ files, required: [], with: 'action' });
  const cwd = tempDir();
  const env = { ...envWithWarrant(), GITHUB_TOKEN: 'owner', GITHUB_API_URL: github.url };
  await promisify(execFile)(
    'bash',
    ['-euc', `git clone -q ${github.gitUrl('owner')} .\n${lines.replaceAll(' && ', '\n')}`],
    { cwd, env },
  );
  return github;
}

test.each([
  ['README.md', 'Warrant', 'owner', 'owner'],
  ['docs/guides/pick-a-recipe.md', 'A solo developer', 'owner', 'owner'],
  ['docs/guides/pick-a-recipe.md', 'A team', 'agent', 'reviewer-a'],
  ['docs/guides/pick-a-recipe.md', 'An open-source maintainer', 'outsider', 'owner'],
])(
  '%s, "%s": the commands give a gate that holds a pull request until it is approved',
  async (name, heading, author, brain) => {
    const lines = commandsUnder(name, heading).join('').split('\n');
    const github = await follow(lines.filter((line) => !line.startsWith('npm ')).join('\n'));
    if (lines.some((line) => line.endsWith('origin enforce'))) {
      const enforcing = await github.as('owner').open('enforce');
      await github.runWitnessOn(enforcing);
      await github.idle();
      expect((await github.as('owner').merge(enforcing)).status).toBe(200);
    }
    const branch = author === 'outsider' ? 'outsider:typo' : 'typo';
    github.as(author).commit(branch, { 'README.md': 'Hello\n' });
    const pull = await github.as(author).open(branch);
    expect((await github.runWitnessOn(pull)).record).toMatchObject({ passed: true });
    await github.idle();
    expect((await github.as('reviewer-b').merge(pull)).status).toBe(405);
    github.advance(11);
    await github.as(brain).label(pull, 'brain:approved');
    await github.idle();
    expect((await github.as('reviewer-b').merge(pull)).status).toBe(200);
  },
);

test("the PlanGate recipe's commands give a policy that accepts claimed results", async () => {
  const github = await follow(commandsUnder('docs/guides/pick-a-recipe.md', 'A PlanGate user').join(''));
  expect(github.file('main', '.github/warrant.yml')).toContain('acceptance: claimed');
});
