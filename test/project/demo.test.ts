import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { PROJECT } from '../support/repo.ts';

const demo = (...parts: string[]) =>
  spawnSync('npm', ['run', '--silent', 'demo', '--', ...parts], {
    cwd: PROJECT,
    env: { ...process.env, NO_COLOR: '1' },
    encoding: 'utf8',
  });

test.each([
  [
    'witness',
    /passed without it.*failure.*also passes without this change.*failed without it.*fails without this change.*merge {3}200/s,
  ],
  ['lean', /preset lean.*failure.*quoted from the description.*was removed.*merge {3}405.*merge {3}200/s],
  ['local', /Warrant: obstructed.*Warrant: waiting/s],
  ['github', /merge {3}405.*does not count.*merge {3}200/s],
])('the part %s of the demo tells its story to the end', (part, story) => {
  expect(demo(part)).toMatchObject({ status: 0, stdout: expect.stringMatching(story) });
});

test('the demo names its parts when asked for one that it lacks', () => {
  expect(demo('lena')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('witness, lean, local, github'),
  });
});
