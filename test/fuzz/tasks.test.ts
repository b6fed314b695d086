import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { judge } from '../../src/core/verdict/judge.ts';
import { problemsIn } from '../../src/formats/task/files.ts';
import { taskOf } from '../formats/task/folder.ts';
import { approvalText } from '../support/facts.ts';
import { markdown, taskLine } from './grammars.ts';
import { expectClear, holds } from './holds.ts';
import { joined, mutated, reshaped, saving } from './mutations.ts';
import { CONTRACT, JSON_RECORDS, PLANS, RECORDS } from './samples.ts';
import { expectVerdict, inFolder, snapshotWith } from './verdicts.ts';

const HOME = 'docs/working/T-1';
const mapValues = <T, U>(record: Record<string, T>, map: (value: T) => U) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value)]));

const documents = (valid: Record<string, string>) =>
  fc.record(mapValues(valid, (text) => fc.oneof(fc.constant(text), mutated(text), markdown)));
const asData = (valid: object, write: (data: unknown) => string) =>
  fc.oneof(fc.constant(write(valid)), reshaped(valid).map(write), mutated(write(valid)));
const records = fc.record({
  ...mapValues<object, fc.Arbitrary<string>>(JSON_RECORDS, (valid) =>
    asData(valid, (data) => JSON.stringify(data, null, 1)),
  ),
  'contract.yml': asData(CONTRACT, stringify),
});

function expectReadable(files: Record<string, string | Buffer>, folder: string) {
  const task = taskOf(files, folder);
  const stored = [
    task.approval,
    task.handoff,
    task.evidence,
    task.contract,
    task.result,
    ...Object.values(task.reviews),
  ];
  expectClear([...task.planProblems, ...task.claimProblems, ...stored.flatMap(problemsIn)]);
  return task;
}

test.each(Object.entries(PLANS))(
  'any Markdown in %s reads alike however it is saved, and is reported',
  (folder, valid) =>
    holds(8, fc.tuple(documents({ ...valid, ...RECORDS }), saving), async ([files, save]) => {
      const task = expectReadable(files, folder);
      const saved = taskOf(mapValues(files, save), folder);
      // These two are about the bytes as stored.
      expect({ ...saved, planHash: '', records: [] }).toEqual({ ...task, planHash: '', records: [] });
      await expectVerdict({ change: inFolder(folder, files) });
    }),
);

test('any contract and JSON records read alike however they are saved, and are reported', () =>
  holds(20, fc.tuple(records, saving), async ([written, save]) => {
    const files = { ...PLANS[HOME], ...RECORDS, ...written };
    const task = expectReadable(files, HOME);
    expect(taskOf({ ...files, ...mapValues(written, save) })).toEqual(task);
    await expectVerdict({ change: inFolder(HOME, files) });
  }));

test('any bytes in any file give a value or a clear problem', () => {
  const names = Object.keys({ ...PLANS[HOME], ...RECORDS, ...JSON_RECORDS, 'contract.yml': '' });
  const start = fc.constantFrom<number[]>([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf]);
  return holds(100, fc.tuple(fc.constantFrom(...names), start, fc.uint8Array()), ([name, bom, bytes]) =>
    expectReadable({ ...PLANS[HOME], [name]: Buffer.from([...bom, ...bytes]) }, HOME),
  );
});

test('any Task lines give a verdict', () =>
  holds(15, joined(taskLine, 3, '\n'), (body) => expectVerdict({ base: inFolder(HOME, PLANS[HOME] ?? {}) }, body)));

const finished: Record<string, string> = {
  'plan.md': PLANS[HOME]?.['plan.md'] ?? '',
  'contract.yml': stringify({
    transition_contract: {
      ...CONTRACT.transition_contract,
      transition: { current_state: 'Tokens last', desired_state: 'Tokens expire' },
      contract: { allowed_operations: ['change **'], forbidden_operations: [], invariants: [], stop_conditions: [] },
      warrant_required: {},
    },
  }),
  'result.json': JSON.stringify({ relied_on: [], inferences: [], obstructions: [] }),
  ...RECORDS,
};
finished['approvals/c3.json'] = approvalText('T-1', taskOf(finished).planDigest);

async function failedGates(files: Record<string, string>) {
  const policy = {
    floors: [{ paths: ['src/**'], mode: 'standard' }],
    modes: { standard: { gates: { acceptance: 'claimed' } } },
  };
  const snapshot = await snapshotWith({ policy, change: inFolder(HOME, { ...finished, ...files }) });
  const steps = judge({ ...snapshot, gates: 'files' }).verdict.reasoning_path;
  return steps.filter(({ status }) => status === 'fail').map(({ gate }) => gate);
}

test.each([
  ['plan.md', 'plan'],
  ['review-self.md', 'self_review'],
  ['handoff.md', 'acceptance'],
  ['contract.yml', 'contract'],
  ['result.json', 'contract'],
  ['approvals/c3.json', 'plan_approval'],
])('garbage in place of %s never passes %s', async (name, gate) => {
  expect(await failedGates({})).toEqual([]);
  const valid = finished[name] as string;
  const hidden = [
    `<!--\n${valid}-->`,
    `~~~\n${valid}\n~~~`,
    valid.replace(/^/gm, '> '),
    `\0${valid}`,
    `<pre>\n${valid}`,
  ];
  const garbage = fc.oneof(
    fc.string({ unit: fc.constantFrom(...' \n\t#*-|>`[]{}:,"<!'), maxLength: 40 }),
    fc.constantFrom(...hidden),
    name.endsWith('.json') ? fc.nat(valid.length - 1).map((length) => valid.slice(0, length)) : fc.constant(''),
  );
  await holds(6, garbage, async (text) => expect(await failedGates({ [name]: text })).toContain(gate));
});
