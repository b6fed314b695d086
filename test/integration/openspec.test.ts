import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cleanEnv, Repo, tempDir } from '../support/repo.ts';

const CHANGE = 'openspec/changes/add-export';

function openspec(repo: Repo, ...args: string[]) {
  const tools = process.env.WARRANT_TOOLS;
  if (!tools) throw new Error('Set WARRANT_TOOLS to a folder whose npm/ has @fission-ai/openspec installed.');
  const env = { ...cleanEnv, HOME: tempDir(), OPENSPEC_TELEMETRY: '0', DO_NOT_TRACK: '1', CI: 'true' };
  const run = spawnSync(path.join(tools, 'npm/node_modules/.bin/openspec'), args, {
    cwd: repo.dir,
    env,
    encoding: 'utf8',
  });
  if (run.error) throw run.error;
  return run;
}

const requirement = (name: string) =>
  `### Requirement: ${name}\nThe system SHALL do what "${name}" says.\n\n#### Scenario: Asked\n- **WHEN** a user asks\n- **THEN** it is done\n\n`;

function proposed() {
  const purpose = '## Purpose\nNotes are kept for their owner, who can list, print and share them at any time.\n\n';
  const current = ['List notes', 'Print notes', 'Share notes'].map(requirement).join('');
  const repo = new Repo({ 'openspec/specs/notes/spec.md': `# Notes\n\n${purpose}## Requirements\n\n${current}` });
  expect(openspec(repo, 'new', 'change', 'add-export').status).toBe(0);
  return repo.write({
    [`${CHANGE}/proposal.md`]:
      '## Why\nPeople cannot take their notes with them when they move to another tool.\n\n## What Changes\n- Add export\n',
    [`${CHANGE}/tasks.md`]: '## 1. Work\n- [ ] 1.1 Export\n',
  });
}

const DELTAS = {
  [`${CHANGE}/specs/export/spec.md`]: `## ADDED Requirements\n\n${requirement('Export notes')}\`\`\`\n### Requirement: Only an example\n\`\`\`\n\n${requirement('Export tags, links')}`,
  [`${CHANGE}/specs/notes/spec.md`]:
    `## MODIFIED Requirements\n\n${requirement('List notes')}` +
    '## REMOVED Requirements\n\n### Requirement: Print notes\n**Reason**: Export replaces it.\n\n' +
    '## RENAMED Requirements\n\n- FROM: `### Requirement: Share notes`\n- TO: `### Requirement: Send notes`\n',
};

test('each delta that OpenSpec finds is a criterion', () => {
  const repo = proposed().write(DELTAS);
  expect(openspec(repo, 'validate', 'add-export').status).toBe(0);
  const { deltas } = JSON.parse(openspec(repo, 'show', 'add-export', '--json').stdout);
  const { criteria, layout, problems } = repo.json('show', 'add-export');
  expect({ layout, problems }).toEqual({ layout: 'openspec', problems: [] });
  expect(criteria.map(({ id }: any) => id)).toEqual([
    'Export notes',
    'Export tags, links',
    'List notes',
    'Print notes',
    'Send notes',
  ]);
  expect(criteria).toHaveLength(deltas.length);
});

test('an approval holds after OpenSpec archives the change', () => {
  const repo = proposed().write(DELTAS);
  repo.warrant('approve', 'add-export');
  repo.write({ [`${CHANGE}/tasks.md`]: '## 1. Work\n- [x] 1.1 Export\n' });
  expect(openspec(repo, 'archive', 'add-export', '--yes').status).toBe(0);
  expect(fs.existsSync(path.join(repo.dir, CHANGE))).toBe(false);
  const [archived] = fs.readdirSync(path.join(repo.dir, 'openspec/changes/archive'));
  expect(repo.json('show', `openspec/changes/archive/${archived}`)).toMatchObject({
    id: 'add-export',
    approval: { status: 'APPROVED', current: true },
  });
});

test('both accept a change without specs only with skip_specs', () => {
  const repo = proposed().write({ [`${CHANGE}/tasks.md`]: 'Mode: light\n' });
  const accepts = () => [
    openspec(repo, 'validate', 'add-export').status === 0,
    !repo.check().obstructions.some(({ gate }: any) => gate === 'plan'),
  ];
  expect(accepts()).toEqual([false, false]);
  repo.write({ [`${CHANGE}/.openspec.yaml`]: `${repo.read(`${CHANGE}/.openspec.yaml`)}skip_specs: true\n` });
  expect(accepts()).toEqual([true, true]);
});
