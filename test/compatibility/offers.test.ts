import { describe, expect, test } from 'vitest';
import { TODAY } from './checkout.ts';
import { OFFERS } from './offers.ts';
import { allReleases } from './releases.ts';

describe.each(allReleases())('nothing that release $name offered is gone', (release) => {
  test.each(Object.entries<string[]>(release.json('offers.json')))('%s', async (part, released) => {
    const today = await OFFERS[part](TODAY);
    expect(released).not.toEqual([]);
    expect(released.filter((fact) => !today.includes(fact))).toEqual([]);
  });
});
