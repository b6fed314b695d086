import { describe, expect, it } from 'vitest';
import { reportVerdict } from '../../src/report/pipeline/verdict.ts';
import { awaitedApproval, clear, finding, obstructed, task, waiting } from './verdicts.ts';

const FORMATS = ['text', 'markdown', 'html'] as const;
const report = (verdict: any, format: any = 'text', options = {}) =>
  reportVerdict(verdict, { format, ...options }).text;

function expectInOrder(text: string, parts: string[]) {
  let from = 0;
  for (const part of parts) {
    expect(text.slice(from)).toContain(part);
    from = text.indexOf(part, from);
  }
}

const staleApproval = finding({
  gate: 'plan_approval',
  owner: 'brain',
  paths: ['docs/working/TASK-0042/approvals/c3.json'],
  line: 7,
  reason: 'plan.md changed after it was approved.',
  next_needed_decision: 'Read the change, then approve again.',
  command: 'warrant approve TASK-0042',
});

describe.each(FORMATS)('a report in %s', (format) => {
  it('opens with the verdict, then failing moves, waiting moves, mode, gates and criteria', () => {
    const verdict = obstructed({ obstructions: [awaitedApproval, staleApproval, finding()] });
    expectInOrder(report(verdict, format), [
      ...['Warrant: ', 'obstructed', "The Maid's move", 'Revert the file', "The Brain's move", 'approve again'],
      ...["Then the Brain's move", 'Review the change', 'Mode: standard', 'light allows 5', 'Gates:', 'AC-1'],
      ...['refuses an old token', 'npm test', 'held', 'for the Brain to judge'],
    ]);
  });

  it('shows nothing as failed while it only waits', () => {
    const text = report(waiting(), format);
    expect(text).toContain('Nothing fails. The merge waits for the Brain.');
    expect(text).not.toMatch(/✗|class="[^"]*bad|Then, /);
  });

  it('names who approved, who waived and why, and the conditions', () => {
    const waivers = [{ kind: 'waive', target: 'handoff', by: 'reviewer-b', at: '', reason: 'it follows tomorrow' }];
    const text = report(clear({ waivers: waivers as any, tasks: [task({ conditions: 'keep the old flag' })] }), format);
    expectInOrder(text, ['met or waived', 'reviewer-b', 'handoff', 'it follows tomorrow', 'keep the old flag']);
    expectInOrder(text, ['reviewer-a', 'approved the merge with the label on 2026-05-17 09:30 UTC']);
  });

  it('says when it only advises, and never lets the files alone promise a merge', () => {
    expect(report(obstructed({ enforcement: 'advise' }), format)).toContain('enforcement: advise');
    expect(report(clear({ gates: 'files' }), format)).toContain('gates: files');
    expect(report(clear({ gates: 'files' }), format)).not.toContain('may merge');
    expect(report(clear(), format)).toContain('may merge');
  });

  it('shows notes apart from moves', () => {
    const text = report(clear({ notes: [finding({ status: 'note', reason: 'A test file is deleted.' })] }), format);
    expectInOrder(text, ['Notes', 'they do not block', 'A test file is deleted.']);
    expect(text).not.toContain("Maid's move");
  });

  it("does not let one gate's flood hide another gate", () => {
    const flood = Array.from({ length: 40 }, (_, index) => finding({ reason: `Stray file ${index}.` }));
    const text = report(
      obstructed({ obstructions: [...flood, finding({ gate: 'handoff', reason: 'No handoff.' })] }),
      format,
    );
    expectInOrder(text, ['Stray file 2.', 'No handoff.', '37 more from scope']);
  });
});

describe('the terminal report', () => {
  it('reads like a compiler: gate, place, what was seen and what to do', () => {
    expect(report(obstructed({ obstructions: [staleApproval] }))).toContain(
      [
        '  ✗ plan_approval (C-3)  docs/working/TASK-0042/approvals/c3.json:7',
        '    plan.md changed after it was approved.',
        '    Next, Brain: Read the change, then approve again.',
        '    Run: warrant approve TASK-0042',
      ].join('\n'),
    );
  });

  it('ends with how things stand, since the start may have scrolled away', () => {
    const text = report(obstructed({ obstructions: [finding(), finding(), staleApproval, awaitedApproval] }));
    const last = text.trimEnd().split('\n').at(-1);
    expect(last).toBe('✗ obstructed. Next, the Maid has 2 things to fix and the Brain has 1 decision to make.');
  });

  it('lists the files unless the reason already does', () => {
    const withReason = (reason: string) =>
      report(obstructed({ obstructions: [finding({ paths: ['a.ts', 'b.ts'], reason })] }));
    expect(withReason('Two files stray.')).toContain('Files: a.ts, b.ts');
    expect(withReason('a.ts and b.ts stray.')).not.toContain('Files:');
  });

  it('puts the gates that are not required on one line', () => {
    expect(report(obstructed())).toContain('\n  · not required: plan_review, release_check\n');
  });

  it("does not call a running check the Maid's move", () => {
    const running = finding({ gate: 'checks', status: 'waiting' });
    const text = report(waiting({ obstructions: [running, awaitedApproval] }));
    expectInOrder(text, ['waits for the Brain and the checks.', "The Brain's move", 'Waiting for the checks']);
    expect(text).not.toContain("Maid's move");
  });

  it('lists failed criteria first when there are too many to show', () => {
    const criteria = Array.from({ length: 30 }, (_, index) => ({
      id: `AC-${index + 1}`,
      text: 'It works',
      status: index === 29 ? ('failed' as const) : ('tested' as const),
      proof: '',
    }));
    expectInOrder(report(obstructed({ tasks: [task({ criteria })] })), ['AC-30', 'AC-1 ', 'Not shown: 18 tested']);
  });

  it('wraps prose at the width, and never a command', () => {
    const command = `warrant verify TASK-0042 -- ${'npm test '.repeat(9)}now`;
    const lines = report(obstructed({ obstructions: [finding({ command })] }), 'text', { width: 60 }).split('\n');
    expect(lines.filter((line) => line.length > 60).map((line) => line.trim())).toEqual([command]);
  });

  it('uses red only for what fails, and colour only when asked', () => {
    expect(report(obstructed(), 'text', { colour: true })).toContain('\u001b[31mobstructed');
    expect(report(waiting(), 'text', { colour: true })).not.toContain('\u001b[31m');
    expect(report(obstructed())).not.toContain('\u001b');
  });
});

describe.each(['markdown', 'html'])('the instruction for an agent in %s', (format) => {
  it("is folded, and holds only the Maid's failures", () => {
    const verdict = obstructed({
      obstructions: [finding({ command: 'warrant verify' }), staleApproval, awaitedApproval],
    });
    const fold = report(verdict, format).split('Instruction to paste')[1]?.split('</details>')[0];
    expect(fold).toContain('Do: Revert the file, or add it to the plan. Run: `warrant verify` Where: `src/db.ts`');
    expect(fold).not.toMatch(/warrant approve/);
  });

  it("is absent when the move is the Brain's", () => {
    expect(report(obstructed({ obstructions: [staleApproval] }), format)).not.toContain('Instruction');
  });
});

it('the HTML page loads and runs nothing, and follows the colour scheme', () => {
  const page = report(obstructed(), 'html');
  expect(page).toContain(`content="default-src 'none';`);
  expect(page).toContain('prefers-color-scheme: dark');
  expect(page).not.toMatch(/<script|<link|src=|url\(/);
});
