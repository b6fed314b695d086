import { describe, expect, test } from 'vitest';
import { TODAY } from './checkout.ts';
import { GITHUB_READINGS } from './github-readings.ts';
import { allReleases } from './releases.ts';

describe.each(allReleases())('a pull request from the time of release $name', (release) => {
  test.each(Object.entries<object>(release.json('github-readings.json')))(
    'is treated as it was then: %s',
    async (name, released) => {
      expect(await GITHUB_READINGS[name](TODAY, release)).toMatchObject(released);
    },
  );
});
