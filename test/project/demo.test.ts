import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { PROJECT } from '../support/repo.ts';

test('the demo goes from obstructed to waiting, and then to a merge', () => {
  const run = spawnSync('npm', ['run', '--silent', 'demo'], {
    cwd: PROJECT,
    env: { ...process.env, NO_COLOR: '1' },
    encoding: 'utf8',
  });
  expect(run.stdout).toMatch(/Warrant: obstructed.*Warrant: waiting.*merge {3}405.*does not count.*merge {3}200/s);
  expect(run.status).toBe(0);
});
