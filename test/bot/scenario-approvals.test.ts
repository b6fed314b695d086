import { describe, expect, test } from 'vitest';
import { BASE, finishedChange } from '../support/example.ts';
import { SHELLS, sharedSandbox } from './built.ts';
import { APPROVED, POLICY } from './stage.ts';

describe.each(SHELLS)('what an approval covers, with the built %s', (shell) => {
  const floor = 'floors: [{ paths: ["billing/**"], mode: ultra_light, brains: ["@acme/payments"] }]\n';
  const { open, unheard } = sharedSandbox(shell, { ...BASE, [POLICY]: `${BASE[POLICY]}${floor}` });

  test('new content blocks, though the label is still there', async () => {
    const { github, pull, by, approve, state } = await open();
    await unheard(approve);
    github.faults.add({ method: 'DELETE', path: '/labels' }, { status: 403 });
    by('agent').commit(pull, { 'more.txt': 'more\n' });
    expect(await state()).toBe('pending');
    expect(github.labels(pull)).toEqual([APPROVED]);
    expect((await by('owner').merge(pull)).status).toBe(405);
  });

  test('the approval holds through a rebase onto a moved base, and a squash', async () => {
    const { pull, by, approve, state } = await open();
    await unheard(() => by('agent').commit(pull, { 'second.txt': 'second\n' }));
    await unheard(approve);
    await unheard(() => by('owner').commit('main', { 'moved.txt': 'moved\n' }));
    by('agent').rebase(pull);
    expect(await state()).toBe('success');
    by('agent').squash(pull);
    expect(await state()).toBe('success');
  });

  test('an exempt pull request gets an explicit result when it opens', async () => {
    (await open()).github.addBot('dependabot');
    const change = { '.github/workflows/ci.yml': 'on: push\n' };
    const { state, reports } = await open({ author: 'dependabot[bot]', change, heard: true });
    expect(await state()).toBe('pending');
    expect(reports()[0]?.body).toContain('is exempt');
  });

  test('a team that the token cannot read blocks with "cannot verify" and names the permission', async () => {
    const { github, approve, state, reports } = await open({ change: { 'billing/rates.txt': '1\n' } });
    github.addTeam('payments', ['reviewer-a']);
    github.setPermissions('warrant', { members: 'none' });
    await approve();
    expect(await state()).toBe('failure');
    expect(reports()[0]?.body).toMatch(/cannot verify.*Members: read/);
  });

  test('an approval file that the agent wrote does not count until a Brain acts', async () => {
    const { approve, state, reports } = await open({ change: finishedChange(), heard: true });
    expect(await state()).toBe('pending');
    expect(reports()[0]?.body).toContain('not backed by a Brain');
    await approve();
    expect(await state()).toBe('success');
  });

  test("a pull request that weakens the policy is judged by the base's, and the edit is flagged", async () => {
    const change = { [POLICY]: 'enforcement: advise\ndefault_floors: false\nbrains: [triager]\n' };
    const { pull, by, state, reports } = await open({ change });
    await by('triager').comment(pull, '/warrant approve');
    expect(await state()).toBe('failure');
    expect(reports()[0]?.body).toMatch(/edits the policy \(.*enforcement/);
  });

  test("a comment-only review leaves the same person's approval standing", async () => {
    const { pull, by, state } = await open();
    await unheard(() => by('reviewer-a').review(pull));
    await by('reviewer-a').review(pull, 'COMMENT');
    await by('agent').comment(pull, '/warrant recheck');
    expect(await state()).toBe('success');
  });
});
