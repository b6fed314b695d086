import { describe, expect, test } from 'vitest';
import { SHELLS, sharedSandbox } from './built.ts';
import { APPROVED, POLICY } from './stage.ts';

const UNPLANNED = (name: string) => ({ [`src/auth/${name}.ts`]: 'export const open = true;\n'.repeat(2000) });

const WITHDRAWN = { state: expect.not.stringMatching('success'), title: expect.stringContaining('Withdrawn') };

describe.each(SHELLS)('a result belongs to its base, with the built %s', (shell) => {
  const { open, unheard, sandbox } = sharedSandbox(shell);
  let branches = 0;

  /** A branch that any writer can push to, with a policy that lets everything pass. */
  async function laxBranch(): Promise<string> {
    const name = `lax-${++branches}`;
    await unheard(() =>
      sandbox()
        .as('agent')
        .commit(name, { [POLICY]: 'enforcement: advise\n' }),
    );
    return name;
  }

  async function openOnto(base: string, files: Record<string, string>, from = base) {
    const github = sandbox();
    const branch = `upper-${++branches}`;
    await unheard(() => github.as('agent').commit(branch, files, { from }));
    const pull = await github.as('agent').open(branch, { base });
    await github.idle();
    return { github, pull, branch };
  }

  /** Retargets and merges before any run can start. */
  function retargetAndMerge(pull: number) {
    return unheard(async () => {
      await sandbox().as('agent').edit(pull, { base: 'main' });
      return sandbox().as('agent').merge(pull);
    });
  }

  test('a pass into a branch that only advises does not merge into main', async () => {
    const lax = await laxBranch();
    const { github, pull } = await openOnto(lax, UNPLANNED('advised'), 'main');
    expect(github.result(pull, `warrant@${lax}`)?.state).toBe('success');
    expect((await retargetAndMerge(pull)).body.message).toContain('"warrant" is expected');
  });

  test('a small pull request on top of an obstructed one does not carry it into main', async () => {
    const lower = await open({ change: UNPLANNED('carried') });
    const base = lower.github.pull(lower.pull).head.ref;
    const { github, pull } = await openOnto(base, { 'small.txt': 'new\n' });
    await lower.by('reviewer-a').label(pull, APPROVED);
    await github.idle();
    expect(github.result(pull, `warrant@${base}`)?.state).toBe('success');
    expect((await retargetAndMerge(pull)).status).toBe(405);
    await github.as('agent').edit(pull, { title: 'Now for main' });
    await github.idle();
    expect(github.result(pull)?.state).toBe('failure');
    expect(github.result(pull, `warrant@${base}`)).toMatchObject(WITHDRAWN);
  });

  test("a closed pull request's pass does not let a workflow's token merge its head into main", async () => {
    const lax = await laxBranch();
    const { github, pull, branch } = await openOnto(lax, UNPLANNED('reopened'), 'main');
    expect(github.result(pull, `warrant@${lax}`)?.state).toBe('success');
    const merged = await unheard(async () => {
      await github.as('agent').close(pull);
      return github.as('agent').merge(await github.as('actions').open(branch));
    });
    expect(merged.status).toBe(405);
  });

  test("a pull request that joins a stack is judged again by the stack's base", async () => {
    const lower = await open({ change: { [POLICY]: 'enforcement: advise\n' } });
    const base = lower.github.pull(lower.pull).head.ref;
    const { github, pull } = await openOnto(base, UNPLANNED('stacked'));
    expect(github.result(pull, `warrant@${base}`)?.state).toBe('success');
    github.stack(lower.pull, pull);
    expect((await github.as('agent').merge(pull)).status).toBe(405);
    await github.idle();
    expect(github.result(pull)?.state).toBe('failure');
    expect(github.result(pull, `warrant@${base}`)).toMatchObject(WITHDRAWN);
  });

  test('a stacked pull request follows the one below it, and merges once both are clear', async () => {
    const lower = await open();
    const { github, pull } = await openOnto(lower.github.pull(lower.pull).head.ref, { 'upper.txt': 'new\n' });
    github.stack(lower.pull, pull);
    await github.idle();
    await lower.by('reviewer-a').label(pull, APPROVED);
    await github.idle();
    expect(github.result(pull)).toMatchObject({ state: 'pending', title: expect.stringContaining('below this one') });
    await lower.approve();
    await github.idle();
    expect(github.result(pull)?.state).toBe('success');
    await lower.by('reviewer-b').comment(lower.pull, '/warrant hold wait');
    await github.idle();
    expect(github.result(pull)?.state).toBe('failure');
    await lower.by('reviewer-b').comment(lower.pull, '/warrant unhold');
    await github.idle();
    expect((await unheard(() => github.as('agent').merge(pull))).status).toBe(200);
  });

  test('a pull request of another repository on the same head is left out', async () => {
    const other = await open();
    const { github, pull, approve, state } = await open();
    github.addUpstreamPull(other.pull, github.sha(pull));
    github.addUpstreamPull(9999, github.sha(pull));
    await approve();
    expect(await state()).toBe('success');
  });
});
