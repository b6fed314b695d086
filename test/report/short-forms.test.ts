import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { annotationsOf } from '../../src/report/annotations.ts';
import { failureReport } from '../../src/report/failure.ts';
import { headline } from '../../src/report/headline.ts';
import { markdownText } from '../../src/report/markdown-text.ts';
import { hostileText, SEEDED } from './hostile.ts';
import { awaitedApproval, clear, finding, obstructed, staleLabel, unbackedPlan, waiting } from './verdicts.ts';

describe('a headline', () => {
  const running = finding({ gate: 'checks', status: 'waiting', reason: 'Still running: `test`.' });

  it.each([
    [obstructed(), "Obstructed. Author's move (scope): Revert the file, or add it to the plan."],
    [waiting(), "Waiting. Brain's move (merge_approval): Review the change, then apply the label brain:approved."],
    [waiting({ obstructions: [running] }), 'Waiting for the checks. Still running: test.'],
    [
      waiting({ obstructions: [unbackedPlan, awaitedApproval] }),
      "Waiting. Brain's move (merge_approval): Review the change, then apply the label brain:approved.",
    ],
    [
      waiting({ obstructions: [staleLabel, awaitedApproval] }),
      "Waiting (stale approval). Brain's move (merge_approval): Review the change, then apply the label brain:approved.",
    ],
    [
      obstructed({ obstructions: [staleLabel, awaitedApproval, finding()] }),
      "Obstructed (stale approval). Author's move (scope): Revert the file, or add it to the plan.",
    ],
    [clear(), 'Clear in standard mode.'],
    [clear({ gates: 'files' }), 'Clear (files only) in standard mode.'],
    [
      obstructed({ enforcement: 'advise', obstructions: [finding(), finding()] }),
      "Obstructed (advice only). Author's move (scope): Revert the file, or add it to the plan.",
    ],
  ])('says whose move it is and what to do: %#', (verdict, expected) => {
    expect(headline(verdict)).toBe(expected);
  });

  it('masks banned words but not the conclusion', () => {
    expect(headline(obstructed(), ['obstructed', 'revert'])).toMatch(/^Obstructed\. .*: \*{6} the file/);
  });

  it('always fits a commit status', () => {
    fc.assert(
      fc.property(hostileText, fc.integer({ min: 1, max: 200 }), (piece, times) => {
        const text = piece.repeat(times);
        const verdict = obstructed({ obstructions: [finding({ next_needed_decision: text })] });
        for (const line of [headline(verdict), failureReport([{ cause: text, fix: text }]).headline]) {
          expect(line.length).toBeLessThanOrEqual(140);
          expect(line).not.toMatch(/[\u{10000}-\u{10ffff}\p{Cs}\p{Cc}]/u);
        }
      }),
      SEEDED,
    );
  });
});

describe('annotations', () => {
  it('put failures first, and a line only on the first path', () => {
    const obstructions = [
      { ...awaitedApproval, paths: ['plan.md'] },
      awaitedApproval,
      finding({ paths: ['a', 'b'], line: 9 }),
    ];
    const found = annotationsOf(obstructed({ obstructions, notes: [finding({ status: 'note' })] }));
    expect(found.map(({ level, path, line }) => `${level} ${path}:${line}`)).toEqual([
      'failure a:9',
      'failure b:1',
      'warning plan.md:1',
      'notice src/db.ts:1',
    ]);
    expect(found[2]).toMatchObject({
      title: 'Warrant: merge_approval (C-4)',
      message:
        'No Brain has approved this change. Next, Brain: Review the change, then apply the label brain:approved.',
    });
  });

  it('are put on files only, never on the description or an issue', () => {
    const obstructions = [
      finding({ paths: ['description'], line: 3 }),
      finding({ paths: ['#12', 'plan.md'], line: 4 }),
    ];
    expect(annotationsOf(obstructed({ obstructions }))).toMatchObject([{ path: 'plan.md', line: 1 }]);
  });

  it('ask nothing of anybody for a gate that is waived', () => {
    const reasoning_path = [{ gate: 'scope', status: 'waived', because: 'waived by reviewer-a' } as const];
    const [found] = annotationsOf(clear({ reasoning_path, notes: [finding({ status: 'note' })] }));
    expect(found?.message).toBe("src/db.ts is not in the plan's file list. A Brain waived this gate.");
  });

  it('stop at 50, and still reach a finding that follows a long one', () => {
    const paths = Array.from({ length: 3000 }, (_, index) => `src/${index}.ts`);
    const found = annotationsOf(obstructed({ obstructions: [finding({ paths }), finding({ paths: ['handoff.md'] })] }));
    expect(found).toHaveLength(50);
    expect(found[1]?.path).toBe('handoff.md');
  });
});

describe('the report of a failure', () => {
  const problem = {
    path: '.github/warrant.yml',
    line: 3,
    cause: 'GitHub answered 403.',
    fix: 'Grant `statuses: write`.',
  };

  it('gives place, cause and fix', () => {
    const report = failureReport([problem]);
    expect(report.headline).toBe('Could not evaluate. GitHub answered 403.');
    expect(report.markdown).toContain(
      '`.github/warrant.yml:3`<br>GitHub answered 403.<br>**Fix:** Grant `statuses: write`.',
    );
  });

  it('fits a comment however many problems there are', () => {
    const { markdown } = failureReport(Array.from({ length: 3000 }, () => problem));
    expect(Buffer.byteLength(markdown)).toBeLessThan(65_000);
    expect(markdown).toContain('and 2800 more');
  });
});

it.each([
  ['Ask @reviewer-a, who closes #12.', 'Ask `@reviewer-a`, who closes `#12`.'],
  ['See https://example.com/a (GH-3).', 'See `https://example.com/a` (`GH-3`).'],
  ['Waive `plan_review` or self_review.', 'Waive `plan_review` or self_review.'],
  ['No.\n/warrant approve', 'No. `/warrant` approve'],
  ['<b>*bold*</b>', '\\<b\\>\\*bold\\*\\</b\\>'],
])('a short reply keeps %j as text', (sentence, expected) => {
  expect(markdownText(sentence)).toBe(expected);
});
