import { describe, expect, test } from 'vitest';
import type { Files } from '../sandbox/index.ts';
import { SHELLS, sharedSandbox } from './built.ts';
import { ACTS, code, modules, PLAN, TEMPLATE, WEAKENED } from './lean.ts';
import { EXAMPLES, SHOP } from './lean-changes.ts';
import { PLAN_APPROVED } from './stage.ts';

const WAYS = Object.values(ACTS);

describe.each(SHELLS)('`preset: lean`, with the built %s', (shell) => {
  const { open, unheard, sandbox } = sharedSandbox(shell, SHOP);
  type Opened = Awaited<ReturnType<typeof open>>;
  let turn = SHELLS.indexOf(shell);

  const ci = ({ github, pull }: Opened, test: 'success' | 'failure' = 'success') => github.ci(pull, { test });
  const report = (pr: Opened) => pr.reports()[0]?.body ?? '';
  const merge = async ({ by, pull }: Opened) => (await unheard(() => by('owner').merge(pull))).status;
  const land = (files: Files) => unheard(() => sandbox().as('owner').commit('main', files));

  /** CI passes and a Brain acts once, each time in the next way. Only that act starts a run. */
  async function approveGreen(pr: Opened) {
    await unheard(() => ci(pr));
    await WAYS[turn++ % WAYS.length]?.(pr);
  }

  async function expectToMerge(pr: Opened, mode: string) {
    await approveGreen(pr);
    expect(await pr.state(), report(pr)).toBe('success');
    expect(report(pr)).toContain(`Mode: ${mode}`);
    await land({ [`src/meanwhile-${turn}.ts`]: code('meanwhile') });
    await pr.by('agent').updateBranch(pr.pull);
    expect([await pr.state(), await merge(pr)], report(pr)).toEqual(['pending', 405]);
    ci(pr);
    expect([await pr.state(), await merge(pr)], report(pr)).toEqual(['success', 200]);
  }

  async function expectBlocked(pr: Opened, state: string, words: string) {
    expect([await pr.state(), await merge(pr)], report(pr)).toEqual([state, 405]);
    expect(report(pr)).toContain(words);
  }

  describe('one act merges it, and "Update branch" needs only CI:', () => {
    test.each(Object.entries(EXAMPLES))('%s', async (_, { title, body, change, mode }) => {
      await expectToMerge(await open({ change, fields: { title, body } }), mode);
    });

    test('a change for an approved issue', async () => {
      const issue = await sandbox().as('outsider').openIssue({ body: PLAN });
      await unheard(() => sandbox().as('reviewer-b').label(issue, PLAN_APPROVED));
      const pr = await open({ change: modules('src/basket'), fields: { body: `Fixes #${issue}` } });
      await expectToMerge(pr, 'standard');
      expect(report(pr)).toMatch(/reviewer-b approved/);
    });

    test('a large revert, as git words it', async () => {
      const change = modules('src/search', 30);
      const message = `Revert "Add search"\n\nThis reverts commit ${await land(change)}.`;
      const pr = await open({ change: removing(change), message, fields: { title: 'Revert "Add search"' } });
      await expectToMerge(pr, 'light');
    });

    test.each(['git', "GitHub's Revert button"])('a large revert of a merge commit, as %s words it', async (by) => {
      const change = modules(`src/filters-${turn}`, 30);
      const reverted = await open({ change });
      await unheard(() => reverted.github.as('owner').status(reverted.pull, 'warrant'));
      const parent = sandbox().sha('main');
      expect(await merge(reverted)).toBe(200);
      const title = 'Revert "Add filters"';
      const ofGit = `${title}\n\nThis reverts commit ${sandbox().sha('main')}, reversing\nchanges made to ${parent}.`;
      const [message, body] = by === 'git' ? [ofGit, ''] : [title, `Reverts acme/demo#${reverted.pull}`];
      await expectToMerge(await open({ change: removing(change), message, fields: { title, body } }), 'light');
    });
  });

  describe('an approval does not merge', () => {
    const unlisted = PLAN.replace('## Files\n\n- src/basket/\n', '');

    test.each([
      ['one line', { 'typo.txt': 'fixed\n' }],
      ['30 files', modules('src/large', 30)],
    ])('%s with unstarted or red CI', async (_, change) => {
      const pr = await open({ change, fields: { body: unlisted } });
      await pr.approve();
      await expectBlocked(pr, 'pending', 'CI');
      ci(pr, 'failure');
      await expectBlocked(pr, 'failure', '`test`');
    });

    test.each([
      ['an unfilled template', modules('src/blank', 3), TEMPLATE.replaceAll('[ ]', '[x]'), 'not filled in'],
      ['a file outside the listed ones', { ...modules('src/basket/v2'), 'src/stray.ts': code('a') }, PLAN, 'stray.ts'],
      ['30 files with no criteria', modules('src/vague', 30), 'Orders move to a store of their own.', 'criteria'],
    ])('%s', async (_, change, body, words) => {
      const pr = await open({ change, fields: { body } });
      await approveGreen(pr);
      await expectBlocked(pr, 'failure', words);
    });

    test.each(['description', 'issue'])('criteria that were then weakened in the %s', async (place) => {
      const issue = await sandbox().as('agent').openIssue({ body: PLAN });
      const body = place === 'issue' ? `Fixes #${issue}` : PLAN;
      const pr = await open({ change: modules(`src/basket/${place}`), fields: { body } });
      await approveGreen(pr);
      expect(await pr.state()).toBe('success');
      await pr.by('agent').edit(place === 'issue' ? issue : pr.pull, { body: WEAKENED });
      await expectBlocked(pr, 'pending', 'may be empty');
    });
  });
});

function removing(files: Files): Files {
  return Object.fromEntries(Object.keys(files).map((path) => [path, null]));
}
