import { expect, test } from 'vitest';
import { fileNotes } from '../../../src/core/verdict/file-notes.ts';

const codesFor = (file: object) =>
  fileNotes({ files: [{ status: 'modified', ...file }] } as any).map(({ code }) => code);

test.each([
  ['.circleci/config.yml', 'workflow_changed'],
  ['CODEOWNERS', 'permissions_changed'],
  ['.github/CODEOWNERS', 'permissions_changed'],
  ['.github/settings.yml', 'permissions_changed'],
  ['.mcp.json', 'agent_settings_changed'],
  ['.claude/settings.local.json', 'agent_settings_changed'],
  ['.Claude/hooks/stop.sh', 'agent_settings_changed'],
  ['.cursor/hooks.json', 'agent_settings_changed'],
  ['.claude/commands/ship.md', 'agent_instructions_changed'],
  ['skills/deploy/SKILL.md', 'agent_instructions_changed'],
  ['web/package.json', 'dependencies_changed'],
  ['Cargo.lock', 'dependencies_changed'],
])('an edit to %s gets the one note %s', (path, code) => {
  expect(codesFor({ path })).toEqual([code]);
});

test.each(['src/settings.json', 'src/hooks/use.ts', 'src/owners.ts', 'test/a.test.ts'])(
  'an edit to %s gets none',
  (path) => {
    expect(codesFor({ path })).toEqual([]);
  },
);

test('moving CODEOWNERS to where GitHub does not read it is a change of permissions', () => {
  expect(codesFor({ status: 'renamed', previousPath: 'CODEOWNERS', path: 'old/owners.txt' })).toEqual([
    'permissions_changed',
  ]);
});
