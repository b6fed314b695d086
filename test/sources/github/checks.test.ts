import { expect, test } from 'vitest';
import { lines, onlyGates, stage } from '../../bot/stage.ts';

const named = {
  policy: {
    checks: [
      { name: 'test', app: 'ci' },
      { name: 'web', app: 'ci', paths: ['web/**'] },
    ],
  },
};
const unnamed = { policy: onlyGates('high_risk', 'checks') };

test.each([
  ['success', 'pass'],
  ['in_progress', 'waiting'],
  ['failure', 'fail'],
  ['cancelled', 'fail'],
  ['skipped', 'fail'],
  ['neutral', 'fail'],
])('a named check whose latest run is %s gives %s', async (state, status) => {
  const pr = await stage(named);
  await pr.github.asApp('ci').check(pr.pull, 'test', status === 'pass' ? 'failure' : 'success');
  await pr.github.asApp('ci').check(pr.pull, 'test', state);
  expect((await pr.judge()).gates.checks).toBe(status);
});

test('a named check counts only from its app and on the head commit', async () => {
  const pr = await stage(named);
  await pr.github.asApp('ci').check(pr.pull, 'test');
  pr.push({ 'notes.txt': lines({ 3: 'more' }) });
  await pr.github.asApp('other').check(pr.pull, 'test');
  await pr.by('reviewer-a').status(pr.pull, 'test');
  expect((await pr.judge()).codes).toContain('check_missing');
  await pr.github.asApp('ci').status(pr.pull, 'test');
  expect((await pr.judge()).gates.checks).toBe('pass');
  pr.push({ 'web/page.html': '' });
  await pr.github.asApp('ci').check(pr.pull, 'test');
  expect((await pr.judge()).gates.checks).toBe('waiting');
});

test("with none named, one check must succeed and none may fail or run; Warrant's own do not count", async () => {
  const pr = await stage(unnamed);
  const gate = async () => (await pr.judge()).gates.checks;
  await pr.github.as('actions', { workflow: 'Warrant' }).check(pr.pull, 'gate');
  await pr.github.as('actions').status(pr.pull, 'warrant/files');
  await pr.github.asApp('ci').check(pr.pull, 'docs', 'skipped');
  expect(await gate()).toBe('waiting');
  await pr.github.asApp('ci').check(pr.pull, 'test');
  expect(await gate()).toBe('pass');
  await pr.github.asApp('ci').status(pr.pull, 'lint', 'pending');
  expect(await gate()).toBe('waiting');
  await pr.github.asApp('ci').status(pr.pull, 'lint', 'error');
  expect(await gate()).toBe('fail');
});

test.each(['read', 'none'] as const)(
  "with actions: %s, one workflow's success does not hide another's failure of the same name",
  async (actions) => {
    const pr = await stage(unnamed);
    pr.github.setPermissions('warrant', { actions });
    await pr.github.as('actions', { workflow: 'Server' }).check(pr.pull, 'test', 'failure');
    await pr.github.as('actions', { workflow: 'Client' }).check(pr.pull, 'test');
    expect((await pr.judge()).gates.checks).toBe('fail');
  },
);

test('checks that the token cannot read fail the gate, and the permission is named', async () => {
  const pr = await stage({ ...unnamed, token: 'actions' });
  await pr.github.asApp('ci').status(pr.pull, 'lint');
  await pr.github.asApp('ci').check(pr.pull, 'test', 'failure');
  pr.github.setPermissions('actions', { checks: 'none' });
  const seen = await pr.judge();
  expect(seen.codes).toContain('checks_unreadable');
  expect(seen.report).toContain('checks: read');
});
