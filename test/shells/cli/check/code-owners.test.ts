import { expect, test } from 'vitest';
import { Repo } from '../../../support/repo.ts';

const CODEOWNERS = '.github/CODEOWNERS';
const CHANGE = { 'api/a.txt': 'a\n', 'api/b.txt': 'b\n', 'web/c.txt': 'c\n', 'free.txt': 'd\n' };

const changed = (policy: string, owners = '/api/ @ana\n/web/ @ben @acme/web\n') =>
  new Repo({ '.github/warrant.yml': policy, [CODEOWNERS]: owners }).write(CHANGE);
const ofOwners = (findings: any[]) => findings.filter(({ gate }) => gate === 'owners');

test("offline, the gate waits with each owner's files, by the base's CODEOWNERS", () => {
  const repo = changed('code_owners: require\n').write({ [CODEOWNERS]: '* @me\n' });
  const waiting = { code: 'owner_needed', status: 'waiting', owner: 'brain' };
  const expected = [
    { ...waiting, paths: ['api/a.txt', 'api/b.txt'], reason: expect.stringContaining('@ana') },
    { ...waiting, paths: ['web/c.txt'], reason: expect.stringContaining('@acme/web') },
  ];
  expect(ofOwners(repo.check().obstructions)).toMatchObject(expected);
  expect(ofOwners(repo.commit().check('--head', 'HEAD').obstructions)).toMatchObject(expected);
  for (const format of ['text', 'markdown', 'html'])
    expect(repo.warrant('check', '--format', format).stdout).toMatch(/api\/a\.txt.*owned by.*ana/s);
});

test.each([
  ['preset: lean\n', 2],
  ['version: 1\n', 0],
])('under %j, a CODEOWNERS changes nothing but the notes', (policy, notes) => {
  const [owned, plain] = [changed(policy).check(), changed(policy, '').check()];
  expect([owned.exit, owned.obstructions]).toEqual([plain.exit, plain.obstructions]);
  expect(ofOwners(owned.notes)).toHaveLength(notes);
});

test('with very many owners, every owned file is still in some obstruction', () => {
  const paths = Array.from({ length: 60 }, (_, at) => `part-${at}.txt`);
  const repo = changed('code_owners: require\n', paths.map((path, at) => `/${path} @o${at}\n`).join(''));
  const found = ofOwners(repo.write(Object.fromEntries(paths.map((path) => [path, 'x\n']))).check().obstructions);
  expect(found).toHaveLength(51);
  expect(found.flatMap((each) => each.paths).sort()).toEqual(paths.sort());
});
