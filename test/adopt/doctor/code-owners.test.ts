import { expect, test } from 'vitest';
import type { Files } from '../../support/repo.ts';
import { checkout, onMain } from '../setup/checkout.ts';

const [POLICY, CODEOWNERS] = ['.github/warrant.yml', '.github/CODEOWNERS'];
const REQUIRED = { [POLICY]: 'code_owners: require\n' };

const aboutOwners = ({ findings }: any) =>
  findings.filter(({ code }: any) => /^(owners?_|team_unreadable|nobody_to_ask)/.test(code));
const found = (files: Files) => aboutOwners(onMain(files).json('doctor'));

test.each([
  ['require', 'problem'],
  ['note', 'note'],
])('with `%s`, every bad line is a %s with its number and fix', (setting, severity) => {
  const files = { [POLICY]: `code_owners: ${setting}\n`, 'docs/CODEOWNERS': '* @a\r\n!gen @b\r\n\r\nsrc b\r\n' };
  const skipped = { code: 'owners_line_skipped', severity, path: 'docs/CODEOWNERS' };
  expect(found(files)).toMatchObject([
    { ...skipped, line: 2, fix: expect.stringContaining('pattern alone') },
    { ...skipped, line: 4, fix: expect.stringContaining('@login') },
  ]);
});

test.each<[string, Files, string[]]>([
  ['owners are off', { [POLICY]: 'version: 1\n', [CODEOWNERS]: '!gen @b\n' }, []],
  ['`lean` has no file', { [POLICY]: 'preset: lean\n' }, []],
  ['`require` has no file', REQUIRED, ['owners_missing']],
  ['an empty file hides another', { ...REQUIRED, [CODEOWNERS]: '', CODEOWNERS: '* @a\n' }, ['owners_missing']],
  ['the file is no text', { ...REQUIRED, [CODEOWNERS]: '\0' }, ['owners_unreadable']],
  ['only a role could be asked', { [POLICY]: 'request_reviews: true\n' }, ['nobody_to_ask']],
  ['a Brain can be asked', { [POLICY]: 'request_reviews: true\nbrains: [a, b, c]\n' }, []],
  ['an owner can be asked', { [POLICY]: 'request_reviews: true\npreset: lean\n', CODEOWNERS: '* @a\n' }, []],
])('where %s', (_, files, codes) => {
  expect(found(files).map(({ code }: any) => code)).toEqual(codes);
});

test("the Action's own token is known to read no team", () => {
  const repo = onMain({ [CODEOWNERS]: '* @acme/core\n' });
  repo.warrant('init', '--yes');
  expect(aboutOwners(repo.write(REQUIRED).json('doctor'))).toMatchObject([
    { code: 'team_unreadable', path: CODEOWNERS, cause: expect.stringContaining('@acme/core') },
  ]);
});

test('with a token, owners who could not approve are named at their lines', async () => {
  const owners = ['@Reviewer-A', '@acme/core', '@acme/gone', '@triager', 'a@example.com', 'b@example.com'];
  const { github, as } = await checkout({ ...REQUIRED, [CODEOWNERS]: owners.map((name) => `* ${name}\n`).join('') });
  github.addTeam('core', ['reviewer-a']);
  github.setAddress('reviewer-b', 'b@example.com');
  github.as('owner').commit('main', { 'a.txt': 'a\n' }, { author: 'reviewer-b' });
  const seenBy = async (token: string) =>
    aboutOwners(JSON.parse((await as(token)('doctor', '--format', 'json')).stdout))
      .map(({ line, code }: any) => `${line} ${code}`)
      .sort();
  expect(await seenBy('owner')).toEqual(['3 team_unreadable', '4 owner_unknown', '5 owner_unknown']);
  expect(await seenBy('actions')).toContain('2 team_unreadable');
});
