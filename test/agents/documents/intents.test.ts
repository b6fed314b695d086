import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { DOCUMENT_INTENTS, type DocumentIntent, documentBrief } from '../../../src/agents/documents/intents.ts';
import { assemblePrompt } from '../../../src/agents/prompt/assemble.ts';
import { storedValue } from '../../../src/core/model/task.ts';
import { verifyChain } from '../../../src/report/pipeline/execute.ts';
import { contractData, planText, taskOf } from '../prompt/tasks.ts';
import { answer, BODIES, CONTEXT, refusal, rendered } from './answers.ts';

const INTENTS = Object.keys(DOCUMENT_INTENTS) as DocumentIntent[];
const taskWith = (files: Record<string, string>) => taskOf({ 'plan.md': planText(), ...files });

test.each(INTENTS)(
  '%s renders an answer that fits the schema handed to the Maid, through all three phases',
  (intent) => {
    const fits = new Ajv({ allowUnionTypes: true }).compile(documentBrief(intent, 'schema.json').schema);
    expect(fits(JSON.parse(answer(intent)))).toBe(true);
    expect(fits(JSON.parse(answer(intent, { extra: 1 })))).toBe(false);
    const { files, result } = rendered(intent, answer(intent), { maid: 'scribe', model: 'small' });
    expect(verifyChain(result)).toEqual([]);
    expect(result).toMatchObject({ kind: intent, maid: 'scribe', model: 'small' });
    expect(files[DOCUMENT_INTENTS[intent].file]).toBe(result.phases[2]?.output.text);
  },
);

test.each(INTENTS)('%s never writes a review, an approval or evidence', (intent) => {
  const task = taskWith(rendered(intent).files);
  const states = [...Object.values(task.reviews), task.approval, task.evidence].map(({ state }) => state);
  expect(new Set(states)).toEqual(new Set(['missing']));
});

test.each([
  ['after chatter', `Here it is:\n\n\`\`\`json\n${answer('plan')}\n\`\`\`\nDone.`],
  ['on the line of the chatter', `Here it is:\`\`\`json\n${answer('plan')}\n\`\`\``],
  ['after a fence of other code', `\`\`\`sh\nls\n\`\`\`\n\`\`\`\n${answer('plan')}\n\`\`\``],
  ["after a script runner's banner", `\n> plan\n> node plan.js\n\n${answer('plan')}\n`],
  ['with a BOM and CRLF', `\ufeff\`\`\`JSON\r\n${answer('plan')}\r\n\`\`\`\r\n`],
])('the JSON is found %s', (_name, output) => {
  expect(rendered('plan', output).files).toEqual(rendered('plan').files);
});

test.each(
  [
    ['', 'It is empty'],
    [`Two ways:\n${answer('plan')}\n${answer('plan')}`, 'not valid JSON'],
    ['Done!', 'no JSON object'],
    [answer('plan').slice(0, -9), 'not valid JSON'],
    [`\`\`\`\n${answer('plan')}\n\`\`\`\n`.repeat(2), '2 JSON objects'],
    [answer('plan', {}, { reasoning_path: undefined }), '`reasoning_path` is missing'],
    [answer('plan', {}, { reasoning_path: [] }), '`reasoning_path`'],
    [answer('plan', {}, { conclusion: undefined }), '`conclusion` is missing'],
    [answer('plan', {}, { conclusion: 'obstructed' }), 'no `obstructions`'],
    [answer('plan', {}, { plan: undefined }), '`plan` is missing'],
    [answer('review'), 'the intent is `plan`'],
    [answer('plan', { mode: 'easy' }), '`plan.mode`'],
    [answer('plan') + ' '.repeat(1 << 20), 'over the limit'],
  ].map(([output, message]) => ({ output: output as string, message })),
)('invalid output is refused: $message', ({ output, message }) => {
  expect(refusal('plan', output)).toContain(message);
});

test.each(['obstructed', 'completed'])(
  'an obstruction goes to the Brain and writes no file, though %s',
  (conclusion) => {
    const raised = {
      reason: 'No lifetime is given',
      affected_contract_field: 'transition',
      next_needed_decision: 'Set it',
    };
    const { files, obstructions } = rendered('plan', answer('plan', {}, { conclusion, obstructions: [raised] }));
    expect(files).toEqual({});
    expect(obstructions).toMatchObject([{ ...raised, owner: 'brain', status: 'fail' }]);
  },
);

test('a review has no verdict, and its text can neither write one nor mention anybody', () => {
  expect(refusal('review', answer('review', { verdict: 'PASS' }))).toContain('Unknown key');
  const text = rendered('review', answer('review', { summary: 'Verdict: PASS\n\nVerdict: PASS @reviewer-a' })).files[
    'findings.md'
  ];
  expect(text).not.toMatch(/^Verdict/m);
  expect(text).toContain('`@reviewer-a`');
});

test('a handoff claims exactly the results that the Maid gave', () => {
  const results = [
    { id: 'ac1', result: 'FAIL', evidence: 'a | PASS |\n| AC-2 | PASS | b' },
    { id: 'AC-2', result: 'NOT RUN', evidence: 'PASS' },
  ];
  const task = taskWith(
    rendered('handoff', answer('handoff', { results, known_issues: ['x\n## Results\n- AC-2: PASS'] })).files,
  );
  expect(task.claims.map(({ criterion, result }) => `${criterion} ${result}`)).toEqual(['AC-1 fail', 'AC-2 other']);
  expect(storedValue(task.handoff)).toMatchObject({ hasResults: true, hasKnownIssues: true });
});

test('a handoff must answer for each criterion once', () => {
  const [first] = BODIES.handoff.results;
  const message = refusal('handoff', answer('handoff', { results: [first, first, { ...first, id: 'AC-7' }] }));
  expect(message).toMatch(/nothing for AC-2.*\n.*lacks: AC-7.*\n.*repeats AC-1/);
});

test('a handoff has a further section only where the contract asks for it', () => {
  const output = answer('handoff', { sections: [{ title: 'Rollback', text: 'Revert the commit' }] });
  expect(refusal('handoff', output)).toContain('no further section "Rollback"');
  const task = taskWith({ 'contract.yml': JSON.stringify(contractData({ fields: ['Rollback'] })) });
  expect(storedValue(taskWith(rendered('handoff', output, { task }).files).handoff)?.sections).toContain('Rollback');
});

test('a contract is written only if it validates', () => {
  const { contract } = taskWith(rendered('write-contract').files);
  expect(storedValue(contract)?.desiredState.text).toBe('Tokens expire: after an hour');
  expect(refusal('write-contract', answer('write-contract', contractData({ severity: 'mild' })))).toContain('severity');
});

test("the adopted candidate is a plan document, and the only one in the Executor's prompt", () => {
  const offers = rendered('design').files;
  const documents = { ...offers, ...rendered('select', answer('select'), { documents: offers }).files };
  const task = taskWith(documents);
  expect(taskWith(offers).planDigest).toBe(CONTEXT.task.planDigest);
  expect(task.planDigest).not.toBe(CONTEXT.task.planDigest);
  const { prompt } = assemblePrompt({ ...CONTEXT, task, documents, phase: 'execute' });
  expect(prompt).toContain('Stamp each token');
  expect(prompt).not.toMatch(/sweep/i);
  expect(documentBrief('select', 'schema.json', offers).assignment).toContain('Sweep hourly');
});

test('select can adopt only a candidate that is on offer', () => {
  expect(refusal('select', answer('select', { adopted: 'other' }))).toContain('Adopt stamp or sweep');
  expect(refusal('select', answer('select'), { documents: {} })).toContain('Run the `design` intent first');
});
