import { expect, test } from 'vitest';
import { sandboxForTest } from '../../../sandbox/start.ts';
import { Repo } from '../../../support/repo.ts';
import { failures, manyFiles, statusOf } from './verdicts.ts';

const REQUIREMENT =
  '### Requirement: Expiry\n\nThe system SHALL refuse an old token.\n\n#### Scenario: Old\n\n- **WHEN** it is old\n- **THEN** it is refused\n';
const OPENSPEC = {
  'proposal.md': '## Why\n\nStolen tokens work for ever.\n\n## What Changes\n\n- Tokens expire.\n',
  'tasks.md': '- [ ] 1.1 Add the expiry\n',
  'specs/tokens/spec.md': `## ADDED Requirements\n\n${REQUIREMENT}`,
};
const SPEC_KIT = {
  'spec.md':
    '# Feature Specification: Token expiry\n\n**Input**: Tokens expire.\n\n## Requirements\n\n- **FR-001**: An old token MUST be refused.\n- **FR-002**: A refusal MUST be logged.\n',
  'tasks.md': '- [ ] T001 Add the expiry\n',
};
const KIRO = {
  'requirements.md':
    '# Requirements\n\n## Introduction\n\nTokens expire.\n\n## Requirements\n\n### Requirement 1\n\n#### Acceptance Criteria\n\n1. WHEN a token is old THEN the system SHALL refuse it\n',
  'design.md': '# Design\n\nA time in each token.\n',
};

const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const testOf = (name: string) => ({
  'test/a.test.mjs': `import { test } from 'node:test';\ntest('${name}', () => {});\n`,
});
const BASE = {
  'README.md': 'demo\n',
  '.gitignore': 'junit.xml\n',
  '.github/warrant.yml':
    'task_roots: [specs, "packages/*/specs", openspec/changes, .kiro/specs]\n' +
    'verification_profiles:\n  default:\n    - { name: test, run: "node --test --test-reporter=junit --test-reporter-destination=junit.xml", junit: junit.xml }\n',
};

test.each([
  [
    'spec-kit, as a slice in a monorepo',
    'packages/web/specs/001-expiry',
    SPEC_KIT,
    '001-expiry FR-001',
    'Task: 001-expiry covers FR-001',
  ],
  ['OpenSpec', 'openspec/changes/add-expiry', OPENSPEC, 'add-expiry: Expiry', ''],
  ['OpenSpec, archived at once', 'openspec/changes/archive/2026-01-05-add-expiry', OPENSPEC, 'add-expiry: Expiry', ''],
  ['Kiro', '.kiro/specs/token-expiry', KIRO, 'token-expiry 1.1', ''],
])('a pull request in %s goes from obstructed to merged', async (_name, folder, documents, testName, body) => {
  const change = { ...manyFiles(6), ...testOf(testName), ...under(folder, documents) };
  const github = await sandboxForTest({ files: BASE, with: 'action' });
  github.as('agent').commit('change', change);
  const pull = await github.as('agent').open('change', { body });
  await github.idle();
  expect([github.result(pull)?.state, (await github.as('owner').merge(pull)).status]).toEqual(['failure', 405]);

  const checkout = new Repo(BASE).write(change);
  expect(checkout.warrant('verify', folder).status).toBe(0);
  github.as('agent').commit(pull, { [`${folder}/evidence/run.json`]: checkout.read(`${folder}/evidence/run.json`) });
  github.advance(60);
  await github.as('reviewer-a').review(pull, 'APPROVE');
  await github.idle();
  expect(github.result(pull)?.title).toBe('Clear in standard mode.');
  expect((await github.as('owner').merge(pull)).status).toBe(200);
});

test('archiving an OpenSpec change with its spec sync needs no plan, but another spec is code', () => {
  const repo = new Repo(under('openspec/changes/add-expiry', OPENSPEC)).write({
    'openspec/changes/add-expiry': null,
    ...under('openspec/changes/archive/2026-01-05-add-expiry', OPENSPEC),
    'openspec/specs/tokens/spec.md': REQUIREMENT.repeat(5),
  });
  expect(repo.check()).toMatchObject({ stage: 'plan', conclusion: 'waiting', tasks: [] });
  expect(repo.json('show', 'add-expiry').layout).toBe('openspec');
  expect(repo.write({ 'openspec/specs/billing/spec.md': REQUIREMENT.repeat(5) }).check()).toMatchObject({
    stage: 'change',
    conclusion: 'obstructed',
  });
});

test('another layout needs a handoff only where the policy asks for one', () => {
  const change = { ...manyFiles(6), ...under('.kiro/specs/token-expiry', KIRO) };
  expect(statusOf(new Repo().write(change).check(), 'handoff')).toBe('not_required');
  const asking = new Repo({ '.github/warrant.yml': 'modes: { standard: { gates: { handoff: true } } }\n' });
  expect(failures(asking.write(change).check())).toContain('handoff:handoff_missing');
});

test.each([
  ['spec-kit', 'specs', SPEC_KIT, ['spec.md']],
  ['openspec', 'openspec/changes', OPENSPEC, ['proposal.md', 'specs/next/spec.md']],
  ['kiro', '.kiro/specs', KIRO, ['requirements.md']],
])('new follows a repository that uses %s, and its blanks satisfy nothing', (layout, root, documents, plan) => {
  const repo = new Repo(under(`${root}/first`, documents));
  const created = repo.warrant('new', 'next').stdout.match(/(?<=Created ).*/g);
  expect(created).toEqual([...plan, 'review-external.md'].map((name) => `${root}/next/${name}`));
  expect(repo.json('show', 'next')).toMatchObject({ layout, declared_mode: 'standard', goal: null, criteria: [] });
  expect(failures(repo.check())).toContain('plan:plan_incomplete');
});

test("new gives another layout's task only the records that are asked of it, with its own criteria", () => {
  const repo = new Repo().write(under('specs/001-expiry', SPEC_KIT));
  expect(repo.warrant('new', '001-expiry', '--mode', 'light').stdout.match(/(?<=Created ).*/g)).toEqual([
    'specs/001-expiry/handoff.md',
  ]);
  expect(repo.read('specs/001-expiry/handoff.md')).toMatch(/\| FR-001 .*\n\| FR-002 /);
});
