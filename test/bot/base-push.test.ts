import { describe, expect, test } from 'vitest';
import { reconcile } from '../../src/bot/reconcile.ts';
import type { Files, Sandbox } from '../sandbox/index.ts';
import { sandboxForTest } from '../sandbox/start.ts';
import { SHELLS } from './built.ts';
import { botOn, POLICY } from './stage.ts';

const FILES = { 'README.md': 'A project.\n', [POLICY]: 'task_roots: [tasks]\n' };

async function opened(github: Sandbox, branch: string, files: Files, fields: object = {}): Promise<number> {
  github.as('agent').commit(branch, files);
  return github.as('agent').open(branch, fields);
}

describe.each(SHELLS)('a push to the base, with the built %s', (shell) => {
  test('costs at most 10 requests with 200 open pull requests, if it touches no policy or task', async () => {
    const github = await sandboxForTest({ files: FILES, with: shell, validate: false });
    const kept = github.events.hold();
    for (let index = 0; index < 200; index += 1) await opened(github, `change-${index}`, { [`${index}.txt`]: 'new\n' });
    kept.stop();
    github.requests.length = 0;
    github.as('owner').commit('main', { 'src/code.ts': 'export {};\n' });
    await github.idle();
    expect(github.requests.length).toBeGreaterThan(0);
    expect(github.requests.length).toBeLessThanOrEqual(10);
  });
});

describe('the pull requests that a push to the base can affect', () => {
  async function affectedBy(push: (github: Sandbox) => string): Promise<string[]> {
    const github = await sandboxForTest({ files: { ...FILES, 'tasks/TASK-7/plan.md': '# Plan\n' } });
    await opened(github, 'plain', { 'a.txt': 'new\n' });
    await opened(github, 'names', { 'b.txt': 'new\n' }, { body: 'Task: task-7' });
    await opened(github, 'touches', { 'tasks/TASK-7/notes.md': 'Notes.\n' });
    const before = github.sha('main');
    const range = { before, after: push(github) };
    const { followUps } = await reconcile(botOn(github), { kind: 'base', branch: 'main', range });
    return followUps.map((target) => (target.kind === 'pull' ? github.pull(target.number).head.ref : target.kind));
  }
  const committing = (files: Files) => (github: Sandbox) => github.as('owner').commit('main', files);
  const ALL = ['plain', 'names', 'touches'];

  test.each<[string, Files, string[]]>([
    ['code', { 'src/code.ts': 'export {};\n' }, []],
    ['another task', { 'tasks/TASK-8/plan.md': '# Plan\n' }, []],
    ['their task', { 'tasks/TASK-7/plan.md': '# Another plan\n' }, ['names', 'touches']],
    ['their task, by deleting it', { 'tasks/TASK-7/plan.md': null }, ['names', 'touches']],
    ['the policy', { [POLICY]: 'enforcement: advise\n' }, ALL],
    ['which files count as generated', { 'src/.gitattributes': '* linguist-generated\n' }, ALL],
  ])('when it changes %s', async (_, files, expected) => {
    expect(await affectedBy(committing(files))).toEqual(expected);
  });

  test('when it changes the policy among more files than GitHub lists', async () => {
    const many = Object.fromEntries(Array.from({ length: 320 }, (_, index) => [`.a/${index}.txt`, `${index}\n`]));
    expect(await affectedBy(committing({ ...many, [POLICY]: 'enforcement: advise\n' }))).toEqual(ALL);
  });

  test('when it is forced', async () => {
    expect(await affectedBy((github) => github.as('owner').amend('main', { 'x.txt': 'x\n' }))).toEqual(ALL);
  });

  test("when it takes in a pull request's first commit", async () => {
    const absorb = (github: Sandbox) => {
      const first = github.sha('plain');
      github.as('agent').commit('plain', { 'c.txt': 'more\n' });
      return github.as('owner').forcePush('main', first);
    };
    expect(await affectedBy(absorb)).toEqual(['plain']);
  });
});
