import { expect, test } from 'vitest';
import { onMain } from '../setup/checkout.ts';

function unmatched(...policy: string[]) {
  const files = { 'src/billing/a.js': 'a\n', 'app/[org]/page.js': 'a\n', '.github/warrant.yml': policy.join('\n') };
  const repo = onMain(files).write({ 'untracked/a.js': 'a\n' });
  return repo.json('doctor').findings.filter(({ code }: any) => code === 'pattern_unmatched');
}

test('a pattern that matches no tracked file gets a warning, at its line', () => {
  const found = unmatched(
    'floors:',
    '  - mode: critical',
    '    paths:',
    '      - src/billing',
    '      - src/biling',
    'size_ignore: ["untracked/**"]',
    'paired: [{ when: [src], also: ["docs/api/**"] }]',
  );
  expect(found.map(({ severity, line, cause }: any) => [severity, line, cause])).toEqual([
    ['note', 5, '`src/biling` in `floors` matches no tracked file.'],
    ['note', 6, '`untracked/**` in `size_ignore` matches no tracked file.'],
    ['note', 7, '`docs/api/**` in `paired` matches no tracked file.'],
  ]);
});

test("a bare folder, a name in brackets and the preset's own patterns get none", () => {
  expect(unmatched('floors: [{ mode: critical, paths: [src/billing, "app/[org]/**", SRC/Billing/] }]')).toEqual([]);
});

test("a rule's path gets one too, also where it is not in a list", () => {
  const found = unmatched('rules:', '  - name: a', '    when: { paths: src/biling }', '    then: { approvals: 2 }');
  expect(found).toMatchObject([{ line: 3, cause: '`src/biling` in `rules` matches no tracked file.' }]);
});
