import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { CriterionSummary, Verdict } from '../../src/core/model/verdict.ts';
import { expectInOrder, FORMATS, inView, report } from './reading.ts';
import { awaitedApproval, clear, described, finding, obstructed, staleLabel, task, waiting } from './verdicts.ts';

const note = (code: string, ...paths: string[]) => finding({ status: 'note', owner: 'brain', code, paths });
const criteria = (...statuses: CriterionSummary['status'][]) =>
  statuses.map((status, index) => ({ id: `AC-${index + 1}`, text: 'It works', status, proof: '' }));
const since = { by: 'reviewer-a', at: '', head: null, paths: ['src/late.ts'], plan: [] };
const largest = [
  { path: 'src/big.ts', added: 400, deleted: 20 },
  { path: 'src/tiny.ts', added: 9, deleted: 0 },
];

describe.each(FORMATS)('the brief in %s', (format) => {
  const shown = (changes: Partial<Verdict>) => inView(waiting({ tasks: [described()], ...changes }), format);

  it('gives the move, the goal, where to look, the results, what changed since, and then the mode', () => {
    const text = shown({
      tasks: [
        described({
          known_issues: ['Not tried on Windows.'],
          criteria: criteria('claimed'),
          open_boxes: ['Write docs'],
        }),
      ],
      notes: [note('dependencies_changed', 'package.json')],
      checks: [{ name: 'build', state: 'success' }],
      changed_since: [since],
    });
    expectInOrder(text, [
      ...['Warrant: waiting', "The Brain's move", 'Goal, quoted from the description', 'Tokens expire'],
      ...['The author admits', 'Not tried on Windows.', 'Where to look', 'Dependencies: package.json'],
      ...['Criteria: 1 claimed', 'Not ticked: “Write docs”', 'CI: ✓ 1 passed (build)', 'Changed since', 'src/late.ts'],
      ...['Mode: standard', 'Gates: ', 'Warrant is a merge gate'],
    ]);
  });

  it('leaves out every section that is empty', () => {
    expect(shown({ tasks: [], checks: [] })).not.toMatch(
      /Goal|admits|Where to look|Criteria|CI:|since|Notes|Approvals/,
    );
  });

  it.each([
    [{ source: 'issue', issues: [12] }, 'issue #12 and the description:'],
    [{ source: 'issue', issues: [12, 14] }, 'issues #12, #14 and the description:'],
    [{ source: 'file', path: 'docs/plans/a.md' }, 'docs/plans/a.md:'],
  ])('says where the plan came from: %j', (origin, words) => {
    expect(shown({ tasks: [described(origin as any)] })).toContain(`Goal, quoted from ${words}`);
  });

  it("does not put an issue's words in the author's mouth, nor name only a description where there may be none", () => {
    const tasks = [described({ source: 'issue', issues: [12], known_issues: ['Slow.'] })];
    expectInOrder(shown({ tasks }), ['Known issues, quoted from issue #12', 'Slow.']);
    expect(shown({ subject: { ...waiting().subject, pull_request: null } })).toContain('from the commit messages');
  });

  it('gives a task that is only proposed one line, and does not count its criteria', () => {
    const text = shown({ tasks: [task({ plan_only: true, steps: [], clauses: [] })] });
    expect(text).toContain('Only proposed: docs/working/TASK-0042: Tokens expire after an hour.');
    expect(text).not.toContain('Criteria');
  });

  it('cuts a long goal, and counts the admissions beyond the first few', () => {
    const known_issues = Array.from({ length: 8 }, (_, index) => `Gap ${index}.`);
    const text = shown({ tasks: [described({ goal: `${'word '.repeat(300)}END`, known_issues })] });
    expectInOrder(text, ['word …', 'Gap 4.', '3 more known issues']);
    expect(text).not.toMatch(/END|Gap 5/);
  });

  it('lists where to look in a fixed order, with files outside the plan whether or not they block', () => {
    const notes = [
      note('out_of_scope', 'b.ts'),
      note('workflow_changed', 'ci.yml'),
      note('tests_deleted', 'a.test.ts'),
    ];
    const text = shown({ notes, obstructions: [finding()] });
    expectInOrder(text, ['Deleted tests: a.test.ts', 'CI settings: ci.yml', 'Outside the plan: src/db.ts, b.ts']);
    expect(text).not.toContain('Notes');
  });

  it('names the largest files of a large change only', () => {
    expect(shown({ size: { files: 30, lines: 900 }, size_details: { largest } })).toContain('src/big.ts +400 −20');
    expect(shown({ size: { files: 30, lines: 900 }, size_details: { largest } })).not.toContain('src/tiny.ts');
    expect(shown({ size: { files: 2, lines: 430 }, size_details: { largest } })).not.toContain('src/big.ts');
  });

  it('tallies a long list of criteria, and shows only the failed and open ones', () => {
    const many = criteria('tested', 'claimed', 'open', 'unproven', 'claimed', 'tested', 'tested', 'failed');
    const text = shown({ tasks: [task({ criteria: many })] });
    expectInOrder(text, ['Criteria: 1 failed, 2 open, 2 claimed, 3 tested', 'AC-8', 'AC-4', 'The other 5 criteria']);
    expect(text).not.toMatch(/AC-1|unproven/);
  });

  it('gives the state of CI on one line, the worst first, and does not repeat what is running', () => {
    const states = ['success', 'skipped', 'running', 'needs_approval', 'failure'] as const;
    const running = finding({ gate: 'checks', code: 'check_running', status: 'waiting', reason: 'Still running.' });
    const text = shown({
      checks: states.map((state, index) => ({ name: `job${index}`, state })),
      obstructions: [running],
    });
    expect(text).toContain(
      'CI: ✗ 1 failed (job4), ○ 1 waiting for approval to run (job3), ○ 1 running (job2), ✓ 1 passed (job0), 1 skipped (job1)',
    );
    expect(text).not.toContain('Still running');
  });

  it('says in its title that an approval is stale, and once what changed since', () => {
    const changed_since = [{ ...since, plan: ['a criterion was removed'] }];
    const text = shown({ obstructions: [staleLabel, awaitedApproval], changed_since });
    expectInOrder(text, [
      'waiting for a fresh approval',
      'Start with what changed',
      'by reviewer-a',
      'a criterion was removed',
    ]);
    expect(text.match(/src\/late\.ts/g)).toHaveLength(1);
  });

  it.each([[{}], [{ changed_since: [{ ...since, paths: [] }] }], [{ changed_since: [{ ...since, by: 'other' }] }]])(
    'says why an approval is stale where the list of changes does not: %j',
    (changes) => {
      expect(shown({ obstructions: [staleLabel, awaitedApproval], ...changes })).toContain('does not count');
    },
  );

  it("warns where the comparison also shows the base's changes", () => {
    const linked = { ...since, link: 'https://example.com/compare/a..b' };
    expect(shown({ changed_since: [{ ...linked, link_shows_base: true }] })).toContain("mixed with the base's changes");
    expect(shown({ changed_since: [linked] })).toMatch(/See the difference(?!,)/);
  });

  it('says what had no size', () => {
    const details = { ignored: [{ why: 'moved' as const, paths: ['lib/old.ts'] }] };
    expectInOrder(report(waiting({ size_details: details }), format), ['Mode: standard', 'only moved', 'lib/old.ts']);
  });

  it('explains "Brain" once, and calls the author the author', () => {
    for (const verdict of [obstructed(), clear()]) {
      expect(report(verdict, format).match(/a reviewer who may approve/g)).toHaveLength(1);
      expect(report(verdict, format)).not.toContain('Maid');
    }
  });

  it("shows PlanGate's codes only for a PlanGate folder", () => {
    expect(report(waiting(), format)).toContain('merge_approval (C-4)');
    for (const tasks of [[], [described()], [task({ layout: 'openspec' })]])
      expect(report(waiting({ tasks }), format)).not.toContain('C-4');
  });

  it('offers the help that works where it is read', () => {
    expect(shown({})).toContain(format === 'text' ? 'warrant --help' : '/warrant help');
    expect(shown({ subject: { ...waiting().subject, pull_request: null } })).toContain('warrant --help');
  });

  it('is made from a verdict that the first release stored', () => {
    const stored = JSON.parse(readFileSync('test/fixtures/releases/1a8fc03/verdict.json', 'utf8'));
    expectInOrder(inView(stored, format), ['Warrant: clear', 'quoted from docs/working/TASK-0007', '2 tested']);
  });
});

it('a small green pull request that waits for approval is a handful of lines', () => {
  const verdict = waiting({ tasks: [described()], checks: [{ name: 'build', state: 'success' }] });
  expect(inView(verdict, 'markdown').split('\n').filter(Boolean).length).toBeLessThanOrEqual(8);
});

it('quotes bold type without its stars, and a glob with them', () => {
  const goal = '**Never** touch src/** or test/**, nor **/a and **/b.';
  expect(report(waiting({ tasks: [described({ goal })] }))).toContain(
    '> Never touch src/** or test/**, nor **/a and **/b.',
  );
});

it("lets GitHub link the plan's own issue, and no issue that the author names", () => {
  const text = report(
    waiting({ tasks: [described({ source: 'issue', issues: [12], goal: 'Like #13.' })] }),
    'markdown',
  );
  expectInOrder(text, ['issue #12 and', 'Like `#13`.']);
});
