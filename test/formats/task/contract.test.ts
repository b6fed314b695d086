import { describe, expect, it } from 'vitest';
import { OPERATIONS } from '../../../src/core/model/contract.ts';
import { describeProblem, orThrow } from '../../../src/core/model/problem.ts';
import { readOperation } from '../../../src/formats/task/contract/operation-text.ts';
import { parseContract } from '../../../src/formats/task/contract/read-contract.ts';
import { CONTRACT, contractText, judged } from '../../support/facts.ts';

function problems(text: string) {
  const parsed = parseContract('contract.yml', text);
  return parsed.ok ? [] : parsed.problems.map(describeProblem);
}

const allowing = (...allowed_operations: unknown[]) => contractText({ contract: { allowed_operations } });

describe('an operation', () => {
  it.each([
    ['modify src/token.ts', ['modify'], ['src/token.ts']],
    ['Modify `src/token.ts`.', ['modify'], ['src/token.ts']],
    ['delete: test/**', ['delete'], ['test/**']],
    ['create or modify a.ts,b.ts and .env', ['create', 'modify'], ['a.ts', 'b.ts', '.env']],
    ['create/modify src/{a, b}.ts', ['create', 'modify'], ['src/{a,b}.ts']],
    ['rename a.ts to lib/a.ts', ['rename'], ['a.ts', 'lib/a.ts']],
    ['modify Makefile "my docs/a.md"', ['modify'], ['Makefile', 'my docs/a.md']],
    ['ｍｏｄｉｆｙ\u3000src／a.ts、b.ts', ['modify'], ['src/a.ts', 'b.ts']],
    ['change docs/', OPERATIONS, ['docs/']],
    ['docs/**', OPERATIONS, ['docs/**']],
  ])('is a rule as "%s"', (text, operations, paths) => {
    expect(readOperation(text, [], 'ban')).toMatchObject({ operations, paths });
  });

  it.each([
    'Modify the token logic',
    'delete nothing',
    'delete',
    'Change nothing, e.g. the API',
    'read docs/tokens.md',
    'rebase origin/main',
    'modify src/token.ts to add expiry',
    'change https://example.com/settings',
    '`rm -rf /`',
    '`eval`',
    'トークンの処理を変更する',
  ])('is valid prose as "%s"', (text) => {
    expect(orThrow(parseContract('contract.yml', allowing(text))).allowed[0]?.paths).toEqual([]);
  });

  it.each([
    ['Add tests', OPERATIONS],
    ['delete', ['delete']],
    ['Delete tests', ['delete']],
    ['Delete or weaken tests', OPERATIONS],
  ])('with paths, "%s" is about the operations that it names', (text, operations) => {
    expect(readOperation(text, ['test/**'], 'ban')).toMatchObject({ operations, paths: ['test/**'] });
  });
});

describe('a contract', () => {
  it.each([
    [
      'a missing field',
      contractText().replace('    invariants: []\n', ''),
      /:8: `transition_contract.contract.invariants` is missing/,
    ],
    [
      'an unknown role',
      contractText({ actor: { role: 'Executer' } }),
      /:4: `transition_contract.actor.role`.*Write `Executor`/,
    ],
    ['an unknown key', contractText({ warrant_required: { evidence: [] } }), /:15: Unknown key .*evidence/],
    [
      'a bad glob',
      allowing('modify src/{a,b.ts'),
      /:10: `contract.allowed_operations\[0\]` has the glob .* unbalanced braces/,
    ],
    ['a backslash', allowing('modify src\\a.ts'), /:10: .* has a backslash/],
    [
      'a bad glob in paths',
      allowing({ operation: 'Tidy', paths: ['a', '../b'] }),
      /:13: `contract.allowed_operations\[0\].paths\[1\]`/,
    ],
    ['a misspelt verb', allowing('modfiy src/a.ts'), /:10: .* Write `modify`/],
    ['a blank', allowing('TBD'), /:10: .* is a blank/],
    ['nothing but a comment', '# later\n', /:1: The contract is empty/],
  ])('with %s gets the field and its line', (_name, text, message) => {
    expect(problems(text)[0]).toMatch(message);
  });

  it('takes the cautious value for a missing key', () => {
    const text = contractText({
      actor: { type: undefined, role: undefined },
      contract: { invariants: null, context_sources: { allowed: ['docs/'] } },
    });
    expect(orThrow(parseContract('contract.yml', text))).toMatchObject({
      actorType: { value: 'ai' },
      role: { value: null },
      sources: [{ reliance: 'consult_only' }],
      mayInfer: { value: false },
      mayCommitInference: { value: false },
      canonicalWriteAllowed: { value: false },
      obstructionFields: { value: ['reason', 'affected_contract_field', 'next_needed_decision'] },
    });
  });

  it('reads choices in any letter case, and items that YAML takes for a key and a value', () => {
    const text = contractText({
      actor: { type: 'AI', role: 'context_binder' },
      contract: { allowed_operations: [{ modify: 'src/a.ts' }] },
      warrant_required: { calibration: { severity: 'High' } },
    });
    expect(orThrow(parseContract('contract.yml', text))).toMatchObject({
      actorType: { value: 'ai' },
      role: { value: 'Context Binder' },
      allowed: [{ operations: ['modify'], paths: ['src/a.ts'] }],
      severity: { value: 'high' },
    });
  });

  it("adds its acceptance conditions to the plan's criteria", async () => {
    const acceptance_conditions = [{ 'AC-01': 'the same criterion' }, 'a fresh token is accepted'];
    const { verdict } = await judged({ contract: { transition: { desired_state: { acceptance_conditions } } } });
    expect(verdict.tasks[0]?.criteria.map(({ id, text }) => `${id} ${text}`)).toEqual([
      'AC-1 an expired token is refused',
      'AC-2 a fresh token is accepted',
    ]);
  });

  it('stops a pull request of plans alone if it is invalid', async () => {
    const { verdict, obstructions } = await judged({ change: { [CONTRACT]: allowing('modfy src/a.ts') } });
    expect(verdict).toMatchObject({ stage: 'plan', conclusion: 'obstructed' });
    expect(obstructions).toMatchObject([{ code: 'contract_invalid', paths: [CONTRACT], line: 10 }]);
  });

  it('may land ahead of the evidence that it asks for', async () => {
    const text = contractText({ warrant_required: { evidence_required: ['load.md'], calibration: { pace: 'hold' } } });
    expect(await judged({ change: { [CONTRACT]: text } })).toMatchObject({ status: 'not_required', breaches: [] });
  });

  it.each([
    ['removed', null, 'contract_removed contract'],
    ['emptied', '', 'contract_invalid contract'],
  ])('cannot be escaped by being %s', async (_name, text, breach) => {
    expect((await judged({ change: { [CONTRACT]: text, 'src/token.ts': 'new' } })).breaches).toEqual([breach]);
    expect((await judged({ change: { [CONTRACT]: text } })).breaches).toEqual([breach]);
  });

  it('is not amended without a note that says where', async () => {
    const { verdict } = await judged({
      contract: { contract: { forbidden_operations: ['modify src/**'] } },
      change: { [CONTRACT]: contractText(), 'src/token.ts': 'new' },
    });
    expect(verdict.notes).toMatchObject([
      { code: 'contract_amended', reason: expect.stringContaining('in `contract.forbidden_operations`.') },
    ]);
  });
});

it('an acceptance condition is left to the Brain in a mode that asks for no proof', async () => {
  const transition = { desired_state: { acceptance_conditions: ['a fresh token is accepted'] } };
  const statusAt = async (severity?: string) => {
    const { clause } = await judged({ contract: { transition, warrant_required: { calibration: { severity } } } });
    return clause('transition.desired_state.acceptance_conditions[0]');
  };
  expect([await statusAt(), await statusAt('low')]).toEqual(['for_brain', undefined]);
});
