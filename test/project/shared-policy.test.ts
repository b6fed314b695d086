import { expect, test } from 'vitest';
import { Repo } from '../support/repo.ts';
import { page } from './manual.ts';

const { blocks } = page('docs/reference/shared-policy.md');
const example = (under: string, language: string) =>
  blocks.find((block) => block.under === under && block.language === language)?.code ?? '';

/** What `warrant policy` says of this child, with the tried file named as the manual names the parent. */
function shown(parent: string, child: string) {
  const repo = new Repo({ '.github/warrant.yml': child }).write({ 'parent.yml': parent });
  const { status, stdout, stderr } = repo.warrant('policy', '--parent', 'parent.yml');
  return { status, text: (stdout + stderr).replaceAll('parent.yml', 'acme/.github:warrant.yml') };
}

test('the manual shows what its first example really prints', () => {
  const parent = example('Shared policy', 'yaml');
  const printed = example('See the policy in force', 'text').trim().split('\n');
  expect(shown(parent, 'modes: { high_risk: { approvals: 2 } }').text.split('\n')).toEqual(
    expect.arrayContaining(printed),
  );
  expect(shown(parent, 'enforcement: advise').text).toContain(example('Locks', 'text').trim());
});

test.each([
  ['enforcement: advise', 2],
  ['require_plan: agents', 2],
  ['preset: full', 2],
  ['default_floors: false', 2],
  ['modes: { high_risk: { gates: { plan: false } } }', 2],
  ['exempt: [{ authors: ["*"], paths: ["**"] }]', 2],
  ['ignore_checks: ["*"]', 2],
  ['brains: ["@acme/web"]\nfloors: [{ paths: [pay], mode: critical }]', 0],
])('under the recommended locks, a child with %j exits with %i', (child, status) => {
  expect(shown(example('What to lock', 'yaml'), child).status).toBe(status);
});
