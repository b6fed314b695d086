import { describe, expect, test } from 'vitest';
import { cleared, type Stage, stage } from '../../bot/stage.ts';

describe("a Brain's request for changes", () => {
  const ownerAfter = async (pr: Stage, answer: () => unknown) => {
    await pr.by('reviewer-b').review(pr.pull, 'REQUEST_CHANGES');
    await answer();
    const { verdict, state } = await pr.judge();
    expect(state).toBe('failure');
    return verdict?.obstructions.filter(({ code }) => code === 'changes_requested').map(({ owner }) => owner);
  };

  test.each([
    ['live', 'reviewed'],
    ['live', 'head'],
    ['live', 'null'],
    ['empty', 'reviewed'],
    ['empty', 'head'],
  ] as const)("is the Brain's move after new content (push records %s, commit %s)", async (activity, reviewCommit) => {
    const pr = await stage();
    Object.assign(pr.github.quirks, { activity, reviewCommit });
    expect(await ownerAfter(pr, () => {})).toEqual(['maid']);
    expect(await ownerAfter(pr, () => pr.by('agent').amend(pr.pull, { 'more.txt': 'more\n' }))).toEqual(['brain']);
    expect(await ownerAfter(pr, () => {})).toEqual(['maid']);
  });

  test("stays the author's move through a clean rebase", async () => {
    const pr = await stage();
    pr.moveBase({ 'other.txt': 'other\n' });
    expect(await ownerAfter(pr, () => pr.by('agent').rebase(pr.pull))).toEqual(['maid']);
  });

  test('of two Brains, one of whom had approved, is one thing to do', async () => {
    const pr = await cleared();
    await pr.by('reviewer-a').review(pr.pull, 'REQUEST_CHANGES');
    await ownerAfter(pr, () => pr.push({ 'more.txt': 'more\n' }));
    const { report } = await pr.judge();
    expect(report.match(/requested changes/g)).toHaveLength(1);
    expect(report.match(/Next:.*/g)).toEqual([expect.stringContaining('reviewer-a and reviewer-b must review again')]);
    expect(report).not.toContain('/warrant approve');
  });
});

describe('too few Brains', () => {
  const two = { modes: { ultra_light: { approvals: 2 } } };
  const floor = (brains: string[]) => ({ floors: [{ paths: ['notes.txt'], mode: 'ultra_light', brains }] });
  const shortageUnder = async (policy: object, author = 'agent') =>
    (await (await stage({ policy, author })).judge()).verdict?.obstructions.find(
      ({ code }) => code === 'too_few_brains',
    );

  test.each([
    [{ brains: ['reviewer-a'], ...two }, 'agent', 'only reviewer-a can', 'lower `modes.ultra_light.approvals`'],
    [{ brains: ['reviewer-a', '@Reviewer-A'], ...two }, 'agent', 'needs 2 approvals', 'Add a Brain'],
    [{ brains: ['reviewer-a', 'owner'], ...two }, 'owner', 'owner is the author', 'self_approval'],
    [{ brains: ['owner'] }, 'owner', 'nobody can approve', 'self_approval'],
    [floor(['owner']), 'owner', 'a change to notes.txt', "that floor's `brains`"],
  ])('%j, by %s, is said with a way out', async (policy, author, reason, next) => {
    expect(await shortageUnder(policy, author)).toMatchObject({
      reason: expect.stringContaining(reason),
      next_needed_decision: expect.stringContaining(next),
    });
  });

  test.each([
    [{ brains: ['reviewer-a', 'reviewer-b'], ...two }, 'agent'],
    [{ brains: ['reviewer-a', 'owner'], self_approval: true, ...two }, 'owner'],
    [{ brains: ['reviewer-a'], ...floor(['reviewer-b']), ...two }, 'agent'],
    [{ brains: ['role:admin'], ...two }, 'agent'],
    [{ brains: ['owner', '@acme/core'] }, 'owner'],
  ])('%j, by %s, is not said to be too few', async (policy, author) => {
    expect(await shortageUnder(policy, author)).toBeUndefined();
  });

  test.each([
    [{ brains: ['role:admin'], ...two }, 'agent', 'lower `modes.ultra_light.approvals`'],
    [{ brains: ['role:admin'] }, 'owner', '`self_approval: true`'],
  ])('under %j, by %s, the way out is offered once the only admin has acted', async (policy, author, way) => {
    const pr = await stage({ policy, author });
    expect((await pr.judge()).report).not.toContain('nobody else');
    await pr.say('owner', '/warrant approve');
    expect((await pr.judge()).report).toContain(
      `Is there nobody else? Add a Brain to \`brains\`, or ${author === 'owner' ? 'set ' : ''}${way}`,
    );
  });
});
