import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { PROJECT } from '../support/repo.ts';

const demo = (...parts: string[]) =>
  spawnSync('npm', ['run', '--silent', 'demo', '--', ...parts], {
    cwd: PROJECT,
    env: { ...process.env, NO_COLOR: '1' },
    encoding: 'utf8',
  });

test('the demo takes a witnessed pull request to its merge, then a lean one and a full one', () => {
  const run = demo();
  const [, witness, lean, ...full] = run.stdout.split('══');
  expect(witness).toMatch(
    /passed without it.*failure.*also passes without this change.*failed without it.*fails without this change.*merge {3}200/s,
  );
  expect(lean).toMatch(/preset lean.*failure.*quoted from the description.*was removed.*merge {3}405.*merge {3}200/s);
  expect(full.join()).toMatch(/Warrant: obstructed.*Warrant: waiting.*merge {3}405.*does not count.*merge {3}200/s);
  expect(run.status).toBe(0);
});

test('the demo names its parts when asked for one that it lacks', () => {
  expect(demo('lena')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('witness, lean, local, github'),
  });
});
