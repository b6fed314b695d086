import { describe, expect, test } from 'vitest';
import { APPROVED, cleared, lines, SMALL_BASE, SMALL_CHANGE, type Stage, stage } from '../../bot/stage.ts';

const NEW_CONTENT = { 'notes.txt': lines({ 2: 'something else' }) };

describe('which head an act covers', () => {
  test.each([
    [10, 0, 'pending'],
    [10, 10, 'pending'],
    [10, 11, 'success'],
    [0, 0, 'pending'],
    [0, 1, 'success'],
  ])('with settle_seconds %i, a label %i s after new content gives %s', async (settle, seconds, state) => {
    const pr = await stage({ policy: { settle_seconds: settle } });
    pr.push(NEW_CONTENT);
    pr.github.advance(seconds);
    await pr.github.as('reviewer-a').label(pr.pull, APPROVED);
    const seen = await pr.judge();
    expect(seen.state).toBe(state);
    expect(seen.codes.includes('approval_too_soon')).toBe(state === 'pending');
  });

  test('a push that changes no content opens no settle window', async () => {
    const pr = await stage();
    pr.moveBase({ 'other.txt': 'new\n' });
    pr.by('agent').rebase(pr.pull);
    await pr.github.as('reviewer-a').label(pr.pull, APPROVED);
    expect(await pr.state()).toBe('success');
  });

  test('a commit dated before the approval is new content all the same', async () => {
    const pr = await cleared();
    pr.by('agent').amend(pr.pull, NEW_CONTENT, { time: pr.github.now() - 86_400 });
    expect(await pr.state()).toBe('pending');
  });

  test('a review submitted on an older commit does not approve the newer one', async () => {
    const pr = await stage();
    const read = pr.github.sha(pr.pull);
    pr.push(NEW_CONTENT);
    await pr.by('reviewer-a').review(pr.pull, 'APPROVE', { commit_id: read });
    expect(await pr.state()).toBe('pending');
  });

  test.each(['head', 'null'] as const)("a review's commit given as %s decides nothing", async (quirk) => {
    const pr = await stage();
    pr.github.quirks.reviewCommit = quirk;
    await pr.by('reviewer-a').review(pr.pull);
    expect(await pr.state()).toBe('success');
    pr.by('agent').amend(pr.pull, NEW_CONTENT);
    expect(await pr.state()).toBe('pending');
  });

  test.each(['lagging', 'empty', 'hidden'] as const)(
    'with %s push records a label does not count, and the offered command does',
    async (quirk) => {
      const pr = await stage();
      const head = pr.push(NEW_CONTENT);
      pr.github.quirks.activity = quirk;
      await pr.approve();
      const seen = await pr.judge();
      expect(seen.state).toBe('pending');
      expect(seen.report).toContain(`/warrant approve ${head}`);
      await pr.say('reviewer-a', `/warrant approve ${head.slice(0, 12)}`);
      expect(await pr.state()).toBe('success');
      pr.by('agent').squash(pr.pull);
      expect(await pr.state()).toBe('success');
      pr.push(SMALL_CHANGE);
      expect(await pr.state()).toBe('pending');
    },
  );

  test('a label counts once the push records have caught up, and the bot looks again by itself', async () => {
    const pr = await stage();
    pr.github.quirks.activity = 'lagging';
    await pr.approve();
    expect((await pr.judge()).outcome.recheckSeconds).toBeGreaterThan(0);
    pr.github.quirks.activity = 'live';
    expect(await pr.state()).toBe('success');
  });

  test('records that lag behind a push and its undoing are not trusted, though they end at the head', async () => {
    const pr = await stage();
    const unread = pr.github.sha(pr.pull);
    pr.push(NEW_CONTENT);
    await pr.approve();
    pr.by('agent').forcePush(pr.pull, unread);
    pr.github.faults.add({ path: '/activity' }, { rewrite: (pushes) => pushes.slice(2) });
    expect(await pr.state()).toBe('pending');
  });

  test('naming an older commit, or one from elsewhere, approves nothing', async () => {
    const pr = await stage();
    const old = pr.github.sha(pr.pull);
    pr.push(NEW_CONTENT);
    await pr.say('reviewer-a', `/warrant approve ${old}`);
    const foreign = await pr.say('reviewer-b', `/warrant approve ${pr.github.sha('main')}`);
    expect(await pr.state()).toBe('pending');
    expect(pr.replyTo(foreign)).toContain('not a commit of this pull request');
  });

  test('where a label that does not count stays on, the report does not ask to apply it', async () => {
    const pr = await stage();
    await pr.approve();
    pr.push(NEW_CONTENT);
    pr.github.faults.add({ path: '/activity' }, { rewrite: (pushes) => pushes.slice(0, 1) });
    const seen = await pr.judge();
    expect(seen).toMatchObject({ state: 'pending', labels: [APPROVED] });
    expect(seen.report).not.toContain('apply the label');
  });

  test('a change of base voids earlier acts, even if it is changed back', async () => {
    const pr = await cleared();
    pr.by('owner').forcePush('release', 'main');
    await pr.by('agent').edit(pr.pull, { base: 'release' });
    await pr.by('agent').edit(pr.pull, { base: 'main' });
    expect((await pr.judge()).codes).toContain('approval_voided');
    await pr.approve();
    expect(await pr.state()).toBe('success');
  });

  test('an act on a closed pull request does not cover what was pushed behind it', async () => {
    const pr = await stage();
    await pr.by('agent').close(pr.pull);
    pr.by('agent').commit('fix', NEW_CONTENT);
    await pr.approve();
    await pr.by('agent').reopen(pr.pull);
    expect((await pr.judge()).codes).toContain('approval_voided');
  });

  test('what others say while it is closed does not void an earlier approval', async () => {
    const pr = await cleared();
    await pr.by('agent').close(pr.pull);
    await pr.say('outsider', '/warrant help');
    await pr.by('agent').reopen(pr.pull);
    expect(await pr.state()).toBe('success');
  });
});

describe('a merge approval holds while the change does', () => {
  const ways: [string, (pr: Stage) => unknown][] = [
    ['a rebase', (pr) => pr.by('agent').rebase(pr.pull)],
    ['a squash', (pr) => pr.by('agent').squash(pr.pull)],
    ['"Update branch"', (pr) => pr.by('reviewer-b').updateBranch(pr.pull)],
  ];

  describe.each(ways)('it survives %s', (_, move) => {
    test.each([
      ['another file', { 'other.txt': 'new\n' }],
      ['the same file elsewhere', { 'notes.txt': `a new first line\n${lines({ 20: 'edited' })}` }],
      ["the same file's mode", { 'notes.txt': { content: lines(), mode: '100755' } }],
    ])('where the base edited %s', async (_what, files) => {
      const pr = await cleared();
      pr.moveBase(files);
      await move(pr);
      expect(await pr.judge()).toMatchObject({ state: 'success', labels: [APPROVED] });
    });

    test('where the base edited a file that the change renames', async () => {
      const pr = await cleared({ change: { 'notes.txt': null, 'renamed.txt': lines({ 2: 'fixed' }) } });
      pr.moveBase({ 'notes.txt': lines({ 20: 'edited' }) });
      await move(pr);
      expect(await pr.state()).toBe('success');
    });
  });

  test.each([
    ['trailing whitespace', { 'notes.txt': lines({ 2: 'fixed ' }) }],
    ['line ends', { 'notes.txt': lines({ 2: 'fixed\r' }) }],
    ['a file mode', { 'notes.txt': { content: SMALL_CHANGE['notes.txt'], mode: '100755' } }],
    ['a new empty file', { 'empty.txt': '' }],
    ['a lock file', { 'package-lock.json': '{}\n' }],
  ])('%s voids it', async (_, files) => {
    const pr = await cleared();
    pr.push(files);
    expect(await pr.judge()).toMatchObject({ state: 'pending', labels: [] });
  });

  test.each([
    ['in the approved file', { 'notes.txt': lines({ 2: 'fixed', 10: 'hidden', 20: 'edited' }) }],
    ['in another file', { 'other.txt': 'hidden\n' }],
    ["that drops the base's edit", SMALL_CHANGE],
    ["that drops the base's new file", { 'other.txt': null }],
  ])('an edit hidden in a merge commit %s voids it', async (_, files) => {
    const pr = await cleared();
    pr.moveBase({ 'notes.txt': lines({ 20: 'edited' }), 'other.txt': 'new\n' });
    pr.by('agent').mergeBase(pr.pull, { files });
    expect((await pr.judge()).codes).toContain('approval_stale');
  });

  test('a resolved conflict is asked about again', async () => {
    const pr = await cleared();
    pr.moveBase(NEW_CONTENT);
    pr.by('agent').mergeBase(pr.pull, { files: SMALL_CHANGE });
    expect(await pr.state()).toBe('pending');
  });

  test('the same patch, moved to another place with the same context, voids it', async () => {
    const block = (middle: string) => `a\nb\nc\n${middle}\nd\ne\nf\n`;
    const file = (first: string, second: string, top = '') => ({
      'rules.txt': `${top}guests\n${block(first)}admins\n${block(second)}`,
    });
    const pr = await cleared({ base: file('deny', 'deny'), change: file('deny', 'allow') });
    pr.moveBase(file('deny', 'deny', 'title\n'));
    pr.by('agent').mergeBase(pr.pull, { files: file('allow', 'deny', 'title\n') });
    expect(await pr.state()).toBe('pending');
  });

  test('a long file of equal lines is compared, and one too costly to merge is asked about again', async () => {
    const file = (top: string, middle: string, end: string) => ({
      'package-lock.json': `${top}\n${'}\n'.repeat(40_000)}${middle}\nkept\n${end}\n`,
    });
    const pr = await cleared({ base: file('a', 'b', 'c'), change: file('a', 'ours', 'c') });
    pr.moveBase(file('a', 'b', 'theirs'));
    pr.by('agent').rebase(pr.pull);
    expect(await pr.state()).toBe('success');
    pr.moveBase(file('theirs', 'b', 'theirs'));
    pr.by('agent').rebase(pr.pull);
    expect((await pr.judge()).codes).toContain('approval_stale');
  });

  test('a stale approval is reported with what changed since and a compare link', async () => {
    const pr = await cleared();
    const approved = pr.github.sha(pr.pull);
    pr.moveBase({ 'other.txt': 'new\n' });
    pr.by('agent').rebase(pr.pull);
    const head = pr.push({ 'added.txt': 'more\n' });
    const seen = await pr.judge();
    expect(seen.verdict?.obstructions[0]).toMatchObject({ code: 'approval_stale', paths: ['added.txt'] });
    expect(seen.report).toContain(`/acme/demo/compare/${approved}..${head}`);
  });

  test('the approval counts again when the approved content comes back', async () => {
    const pr = await cleared({ base: SMALL_BASE });
    pr.push(NEW_CONTENT);
    expect(await pr.state()).toBe('pending');
    pr.push(SMALL_CHANGE);
    expect(await pr.judge()).toMatchObject({ state: 'success', labels: [APPROVED] });
  });

  test('an approved commit that GitHub no longer has is asked about again', async () => {
    const pr = await cleared();
    const approved = pr.github.sha(pr.pull);
    pr.by('agent').squash(pr.pull);
    pr.github.faults.add({ path: `...${approved}` }, { status: 404 });
    expect((await pr.judge()).codes).toContain('approval_stale');
  });
});
