import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { expandGlob } from '../../../src/core/text/glob.ts';
import { DEFAULTS } from '../../../src/formats/policy/defaults.ts';
import { onMain } from './checkout.ts';

const RELEASE = ['package.json', 'CHANGELOG.md', '.changeset/brave-owls.md'];

/** Runs init after one commit by `author` for each list of paths. */
function initAfter(author: string, ...changes: string[][]) {
  const repo = onMain();
  for (const [at, paths] of changes.entries()) {
    repo.write(Object.fromEntries(paths.map((path) => [path, `${at}\n`.repeat(30)]))).git('add', '-A');
    repo.git('commit', '-qm', 'Update', '--author', `${author} <bot@example.com>`);
  }
  const { stdout } = repo.warrant('init', '--yes');
  return { repo, stdout, exempt: parse(repo.read('.github/warrant.yml')).exempt };
}

test('a release bot is proposed for the kinds of file that it changed, beside the whole default rule', () => {
  const { repo, stdout, exempt } = initAfter('acme-release[bot]', RELEASE, ['src/a.ts']);
  expect(stdout).toContain('acme-release[bot] changed only **/package.json');
  expect(exempt[0]).toEqual({
    authors: ['acme-release[bot]'],
    paths: ['**/package.json', '**/{CHANGELOG,CHANGES,HISTORY}.md', '.changeset/*.md'],
  });
  expect(exempt[1].authors).toEqual(DEFAULTS.exempt[0]?.authors);
  expect(exempt[1].paths.flatMap(expandGlob).sort()).toEqual(DEFAULTS.exempt[0]?.paths.flatMap(expandGlob).sort());
  expect(repo.json('replay').changes).toMatchObject([{ mode: 'light' }, { mode: 'ultra_light', outcome: 'passed' }]);
});

test('the account of all workflows gets only the single files of its releases', () => {
  const others = [['.github/workflows/a.yml', 'CHANGELOG.md'], ['go.mod'], ['*/package.json', 'CHANGELOG.md']];
  const { stdout, exempt } = initAfter('github-actions[bot]', RELEASE, ...others);
  expect(exempt[0].paths).toEqual(['.changeset/*.md', 'CHANGELOG.md', 'package.json']);
  expect(stdout).toContain('Any workflow can act as this account');
});

test('a bot of any name is proposed if updates are most of its work', () => {
  expect(initAfter('tidy[bot]', ['go.mod'], ['go.sum'], ['main.go']).exempt[0].paths).toEqual([
    '**/go.mod',
    '**/go.sum',
  ]);
});

test.each([
  ['a coding agent', 'claude[bot]', [RELEASE, RELEASE]],
  ["a team's app that is named after an agent", 'acme-codex-release[bot]', [RELEASE, RELEASE]],
  ['a bot that mostly writes code', 'helper[bot]', [['go.mod'], ['a.go'], ['b.go']]],
  ['a person', 'Release Manager', [RELEASE, RELEASE]],
  ['a name that is a glob', '*release[bot]', [RELEASE, RELEASE]],
  ['a bot that is exempt by default', 'dependabot[bot]', [['go.mod'], ['go.sum']]],
])('%s is not proposed', (_, author, changes) => {
  expect(initAfter(author, ...changes).exempt).toBeUndefined();
});
