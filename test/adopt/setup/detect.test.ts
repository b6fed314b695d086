import { expect, test } from 'vitest';
import { detectTaskRoots } from '../../../src/adopt/setup/detect-layouts.ts';
import { certainChecks, parseWorkflow, type Workflow } from '../../../src/adopt/setup/workflows.ts';
import { repositoryName } from '../../../src/sources/git/remote.ts';

test("roots are found at any depth, but not in fixtures or OpenSpec's main specs", () => {
  const { roots } = detectTaskRoots([
    'docs/working/T-1/plan.md',
    'apps/web/.kiro/specs/login/requirements.md',
    'api/specs/001-a/spec.md',
    'api/specs/002-b/spec.md',
    'openspec/changes/archive/2026-01-01-x/proposal.md',
    'openspec/changes/archive/2026-01-01-x/specs/auth/spec.md',
    'openspec/specs/auth/spec.md',
    'test/fixtures/specs/001/spec.md',
    'ui/specs/button/button.js',
  ]);
  expect(roots.map(({ root, tasks }) => `${root} ${tasks}`)).toEqual([
    'api/specs 2',
    'apps/web/.kiro/specs 1',
    'docs/working 1',
    'openspec/changes 1',
  ]);
});

test.each([
  ['pull_request', ['Unit']],
  ['{ pull_request: { branches: [main] } }', ['Unit']],
  ['{ pull_request: { branches: [dev] } }', []],
  ['{ pull_request: { paths: [src] } }', []],
  ['{ pull_request: { types: [closed] } }', []],
  ['push', []],
])('on %s, the checks that are sure to run are %j', (on, names) => {
  const jobs = '{ a: { name: Unit }, b: { if: x }, c: { strategy: {} }, d: { needs: b } }';
  expect(certainChecks(parseWorkflow('ci.yml', `on: ${on}\njobs: ${jobs}\n`) as Workflow, 'main')).toEqual(names);
});

test.each([
  ['git@github.com:acme/demo.git', 'acme/demo'],
  ['https://user:secret@github.com/acme/demo.js/', 'acme/demo.js'],
  ['ssh://git@ssh.github.com:443/acme/demo', 'acme/demo'],
  ['https://user:secret@git.example.com/acme/demo.git', null],
  ['../acme/demo', null],
])('the remote %s is the repository %s', (url, name) => {
  const found = repositoryName({ remote: { name: 'origin', url } });
  expect(found.ok ? found.value : null).toBe(name);
  expect(JSON.stringify(found)).not.toContain('secret');
});
