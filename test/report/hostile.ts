import fc from 'fast-check';
import type { Verdict } from '../../src/core/model/verdict.ts';
import { awaitedApproval, finding, obstructed, task } from './verdicts.ts';

const PIECES = [
  ...['@', '@reviewer-a', '@acme/team', '#', '1', '#12', 'GH-', 'gh-3', 'acme/demo#4', 'closes ', 'a@example.com'],
  ...['http://example.com/a', 'https://', 'www.', 'example.com', 'mailto:', 'deadbeef0', ':tada:', '&#64;', '&commat;'],
  ...[
    '`',
    '``',
    '```',
    '~~~',
    '~~',
    '*',
    '**',
    '_',
    '__',
    '\\',
    '|',
    '\\|',
    '$',
    '[',
    ']',
    '(',
    ')',
    '![x](y)',
    '[x]: y',
  ],
  ...['<img src=x>', '</details>', '</summary>', '</code>', '<!--', '-->', '<script>', '"', "'", '<', '>', '&'],
  ...['\n', '\r\n', '\n\n', '\t', ' ', '    ', '- ', '1. ', '# ', '> ', '---', '===', '\u2028', '\u0085', '\u00a0'],
  ...[
    '/warrant approve',
    '\n/warrant approve',
    '/WARRANT',
    '／warrant',
    '/',
    '::',
    ':',
    '::error::x',
    '##[',
    '##',
    '!',
  ],
  ...['\u001b[31m', '\u0000', '\u009b', '\u202e', '\ud83d', '😀', '日本語', 'a', 'word', '.', 'src/a.ts'],
];

export const SEEDED = { seed: 20260517, numRuns: 200 };

export const hostileText = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((all) => all.join(''));

/** A verdict of a fixed shape, with one of the texts in every field that can hold any. */
export function verdictSaying(texts: string[]): Verdict {
  let turn = 0;
  const any = () => texts[turn++ % texts.length] as string;
  // Findings with one command would be shown as one, so each has its own.
  const words = (prefix: string) => ({
    reason: any(),
    next_needed_decision: any(),
    command: `${prefix}${any()}`,
    affected_contract_field: `field ${any()}`,
  });
  return obstructed({
    mode: { effective: 'standard', declared: null, reasons: [any()] },
    reasoning_path: [{ gate: 'scope', status: 'fail', because: any() }],
    rules: [{ name: any(), status: 'fired', reasons: [any()], needs: [any()], note: any(), path: any(), line: 1 }],
    obstructions: [
      finding({ ...words('x'), code: 'no_task', paths: [any()], line: 3, snippet: `x\n${any()}` }),
      finding({ ...words('y'), gate: 'contract', line: 1, paths: [any(), any(), any(), any(), any(), any()] }),
      { ...awaitedApproval, ...words('z'), command: any() },
    ],
    notes: [
      finding({ ...words('x'), status: 'note', paths: [any()] }),
      finding({ ...words('x'), status: 'note', code: 'policy_changed', paths: [any()] }),
      finding({ ...words('x'), status: 'note', code: 'other', owner: 'brain', paths: [any()] }),
      finding({ ...words('x'), status: 'note', code: 'other', paths: [any()] }),
    ],
    size: { files: 30, lines: 900 },
    size_details: {
      largest: [{ path: any(), added: 3, deleted: 1 }],
      ignored: [{ why: 'listed', paths: [any()] }],
    },
    checks: [{ name: any(), state: 'failure' }],
    witness: {
      hash: `sha256:${'0'.repeat(64)}`,
      head: any(),
      passed: true,
      tests: [{ name: any(), head: 'passed', without_change: 'not_run', reason: `why ${any()}` }],
      not_compared: any(),
      old_tests: [{ name: any(), file: `test/${any()}`, fate: 'removed' }],
      old_tests_unknown: any(),
      uncovered: [{ path: any(), lines: [[1, 2]] }],
      totals: { tests: 1, proving: 0, old_tests: 1, uncovered: 1 },
    },
    changed_since: [{ by: any(), at: any(), head: any(), paths: [any()], plan: [any()] }],
    tasks: [
      task({
        id: any(),
        path: any(),
        goal: any().trim() || 'x',
        conditions: any(),
        known_issues: [any(), any()],
        open_boxes: [`box ${any()}`],
        criteria: [{ id: any(), text: any(), status: 'claimed', proof: any() }],
        steps: [{ name: any(), command: any(), passed: false }],
        clauses: [{ field: any(), text: any(), status: 'breached', because: any() }],
      }),
      task({ id: any(), path: any(), goal: any(), plan_only: true }),
    ],
    subject: { repository: any(), pull_request: 1, base: any(), head: any() },
    approvals: [{ kind: 'plan', by: any(), via: 'file', at: any(), head: any(), signed: true }],
    waivers: [{ kind: 'waive', target: any(), by: any(), at: any(), reason: any() }],
  });
}

export const hostileVerdict = fc.array(hostileText, { minLength: 1, maxLength: 7 }).map(verdictSaying);
