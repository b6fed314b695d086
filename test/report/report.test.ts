import { describe, expect, it } from 'vitest';
import { expectInOrder, FORMATS, inView, report } from './reading.ts';
import { awaitedApproval, clear, finding, obstructed, task, unbackedPlan, waiting } from './verdicts.ts';

const staleApproval = finding({
  code: 'approval_invalid',
  gate: 'plan_approval',
  owner: 'brain',
  paths: ['docs/working/TASK-0042/approvals/c3.json'],
  line: 7,
  reason: 'plan.md changed after it was approved.',
  next_needed_decision: 'Read the change, then approve again.',
  command: 'warrant approve TASK-0042',
});

describe.each(FORMATS)('a report in %s', (format) => {
  it("gives each party's move once, the author's first, and failures before waits", () => {
    const text = inView(obstructed({ obstructions: [awaitedApproval, staleApproval, finding()] }), format);
    expectInOrder(text, [
      'obstructed',
      "The author's move",
      'Revert',
      "The Brain's move",
      'approve again',
      'Review the',
    ]);
    expect(text.match(/'s move/g)).toHaveLength(2);
  });

  it("puts a Brain's failure before what the author only waits for", () => {
    const text = inView(obstructed({ obstructions: [finding({ status: 'waiting' }), staleApproval] }), format);
    expectInOrder(text, ["The Brain's move", "Then the author's move"]);
  });

  it('shows nothing as failed while it only waits', () => {
    expect(inView(waiting(), format)).toContain('Warrant: waiting for approval');
    expect(report(waiting(), format)).not.toMatch(/✗|class="[^"]*bad|Then /);
  });

  it('asks once for the approval that both the plan and the merge wait for', () => {
    const text = inView(waiting({ obstructions: [unbackedPlan, awaitedApproval] }), format);
    expect(text).toContain('apply the label brain:approved. That approves the plan too.');
    expect(text).not.toContain('approve plan');
  });

  it('asks for the plan approval when nothing else waits', () => {
    expect(inView(waiting({ obstructions: [unbackedPlan] }), format)).toContain('comment /warrant approve plan');
  });

  it('asks first for the approval of a plan that has no code yet', () => {
    const noFile = { ...unbackedPlan, code: 'approval_missing', command: 'warrant approve T-1' };
    for (const plan of [unbackedPlan, noFile]) {
      const text = inView(waiting({ stage: 'plan', obstructions: [plan, awaitedApproval] }), format);
      expectInOrder(text, [String(plan.command), 'Review the change']);
    }
  });

  it('still names a particular Brain whose approval is needed', () => {
    const floor = { ...awaitedApproval, code: 'floor_brain_needed', reason: 'Billing needs reviewer-b.' };
    const text = inView(waiting({ obstructions: [awaitedApproval, floor] }), format);
    expect(text).toContain('Billing needs reviewer-b.');
    expect(text.match(/Review the change/g)).toHaveLength(1);
  });

  it('keeps the request for approval in view behind many attempts that did not count', () => {
    const refused = { ...awaitedApproval, code: 'approval_not_a_brain', next_needed_decision: 'Ask a Brain.' };
    const obstructions = [refused, refused, refused, refused, awaitedApproval];
    expect(inView(waiting({ obstructions }), format)).toContain('Review the change');
  });

  it('asks once for an act that meets two gates', () => {
    const act = { code: 'run_stale', next_needed_decision: 'Record the run again.', command: 'warrant verify' };
    const obstructions = [finding({ ...act, gate: 'handoff', reason: 'One.' }), finding({ ...act, reason: 'Two.' })];
    const text = inView(obstructed({ obstructions }), format);
    expectInOrder(text, ['handoff, scope', 'One.', 'Two.', 'Record the run again.']);
    expect(text.match(/warrant verify/g)).toHaveLength(1);
  });

  it('offers what can be done in the browser before what needs the command line', () => {
    const unhold = { ...staleApproval, next_needed_decision: 'Lift the hold.', command: '/warrant unhold' };
    const both = finding({ snippet: '## Goal', command: 'warrant new T-1' });
    expectInOrder(inView(obstructed({ obstructions: [staleApproval, unhold, both] }), format), [
      ...['## Goal', 'Or run: warrant new T-1', '/warrant unhold', 'warrant approve TASK-0042'],
    ]);
  });

  it('shows a snippet with its lines as they are, ready to paste', () => {
    const snippet = '## Test plan\n\n- [ ] what you checked\n  - how';
    const text = report(obstructed({ obstructions: [finding({ paths: ['description'], line: 4, snippet })] }), format);
    expect(text).toContain('the description, line 4');
    expect(text).toMatch(/(\n|<pre>)## Test plan\n\n- \[ \] what you checked\n {2}- how(\n|<\/pre>)/);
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

  it("keeps the Brain's notes in view, and apart from the author's", () => {
    const note = finding({ status: 'note', code: 'other' });
    const notes = [
      { ...note, reason: 'A review is missing.' },
      { ...note, owner: 'brain' as const, reason: 'The contract is amended.' },
    ];
    const text = inView(clear({ notes }), format);
    expectInOrder(text, ['Notes (not blocking)', 'The contract is amended.', '1 note for the author']);
    expect(text.includes('A review is missing.')).toBe(format === 'text');
    expect(text).not.toContain("'s move");
  });

  it("says of a waived gate's notes that it is waived, and asks nothing", () => {
    const reasoning_path = (['scope', 'handoff'] as const).map((gate) => ({
      gate,
      status: 'waived' as const,
      because: 'x',
    }));
    const notes = [
      finding({ status: 'note' }),
      finding({ status: 'note', gate: 'handoff', code: 'missing', reason: 'There is none.' }),
    ];
    const text = inView(clear({ reasoning_path, notes }), format);
    expectInOrder(text, ['Outside the plan (waived): src/db.ts', 'handoff is waived: There is none.']);
    expect(text).not.toContain('Revert');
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
        '    Next: Read the change, then approve again.',
        '    Run: warrant approve TASK-0042',
      ].join('\n'),
    );
  });

  it('ends with how things stand, since the start may have scrolled away', () => {
    const lastLine = (verdict: any) => report(verdict).trimEnd().split('\n').at(-1);
    expect(lastLine(obstructed({ obstructions: [finding(), staleApproval] }))).toBe('✗ Warrant: obstructed');
    expect(lastLine(waiting({ tasks: [] }))).toContain('warrant --help');
  });

  it('lists the files unless the reason already does', () => {
    const withReason = (reason: string) =>
      report(obstructed({ obstructions: [finding({ paths: ['a.ts', 'b.ts'], reason })] }));
    expect(withReason('Two files stray.')).toContain('Where: a.ts, b.ts');
    expect(withReason('a.ts and b.ts stray.')).not.toContain('Where:');
  });

  it('gives the gates a line for each status', () => {
    expect(report(obstructed())).toContain('  ✗ fail: scope\n  ○ waiting: merge_approval (C-4)\n  ✓ pass: plan\n');
  });

  it("does not call a running check the author's move", () => {
    const running = finding({ gate: 'checks', code: 'check_running', status: 'waiting' });
    const text = report(waiting({ obstructions: [running, awaitedApproval] }));
    expectInOrder(text, ['waiting for approval and CI', "The Brain's move", 'Waiting for the checks']);
    expect(text).not.toContain("author's move");
  });

  it('says once that CI is waited for, whichever gates need it', () => {
    const needed = finding({ gate: 'acceptance', code: 'check_needed', status: 'waiting', reason: 'None succeeded.' });
    const missing = finding({ gate: 'checks', code: 'check_missing', status: 'waiting', reason: 'None started.' });
    expectInOrder(report(waiting({ obstructions: [needed] })), ['waiting for CI', 'None succeeded.']);
    expect(report(waiting({ obstructions: [missing, needed] }))).not.toContain('None succeeded.');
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
  it("is folded, and holds only the author's failures", () => {
    const verdict = obstructed({
      obstructions: [finding({ command: 'warrant verify' }), staleApproval, awaitedApproval],
    });
    const fold = report(verdict, format).split('Instruction to paste')[1]?.split('</details>')[0];
    expect(fold).toContain('Do: Revert the file, or add it to the plan. Run: `warrant verify` Where: `src/db.ts`');
    expect(fold).not.toMatch(/warrant approve/);
  });

  it('holds the snippet', () => {
    const verdict = obstructed({ obstructions: [finding({ snippet: '## Goal\n\nWhy?' })] });
    expect(report(verdict, format).split('Instruction to paste')[1]).toContain('fill in:\n\n## Goal\n\nWhy?\n');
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
