import { expect, test } from 'vitest';
import { fixture, told } from './saved.ts';

/** `run TestA` is an event of a test, and `pass` one of its package. */
const events = (...steps: string[]) =>
  steps
    .map((step) => step.split(' '))
    .map(([Action, Test]) => `${JSON.stringify({ Action, Package: 'shop', Test })}\n`)
    .join('');

test('reads what Go writes for a failure, a panic, a time limit, an exit and a package that does not build', async () => {
  expect(await told(fixture('test-reports/go-test.jsonl'))).toEqual([
    'passed TestSign/above_zero',
    'failed TestSign/at_zero',
    'failed TestSign',
    'skipped TestText',
    'passed TestPasses',
    'failed example.com/demo/exits',
    'passed TestFirst',
    'failed TestPanics/inner',
    'failed TestPanics',
    'failed TestHangs',
    'unloaded example.com/demo/broken',
    'unloaded example.com/demo/initpanic',
  ]);
});

test('before Go 1.24, a package that does not build is named in plain text', async () => {
  const text = `# cart\n./a_test.go:3:1: undefined: Add\nFAIL\tcart [build failed]\n${events('run TestA', 'pass TestA', 'pass')}`;
  expect(await told(text)).toEqual(['passed TestA', 'unloaded cart']);
});

test.each([
  ['two tests were running, so neither is blamed', ['run TestA', 'run TestB', 'fail'], ['failed shop']],
  ['a paused test is not blamed', ['run TestA', 'pause TestA', 'run TestB', 'fail'], ['failed TestB']],
  ['a rerun that passes', ['run TestA', 'fail TestA', 'fail', 'run TestA', 'pass TestA', 'pass'], ['flaky TestA']],
  ['only skipped subtests', ['skip TestA/b', 'pass TestA', 'pass'], ['skipped TestA/b', 'skipped TestA']],
  ['a benchmark, which has no end', ['run BenchmarkA', 'pass'], []],
])('%s', async (_, steps, expected) => expect(await told(events(...steps))).toEqual(expected));

test.each([
  [events('start', 'run TestA', 'pass TestA'), 'report:3: The report is cut short (shop began and never ended).'],
  [events('start', 'start', 'pass'), 'report:2: The report is cut short (shop began and never ended).'],
  [events('run TestA', 'pass'), 'TestA began and never ended'],
  [`${events('pass')}{"Ti`, 'report:2: The report is cut short (this event is not whole).'],
  [`{"Action":"fail","Pa\n${events('pass')}`, 'report:1: The report is cut short (this event is not whole).'],
])('refuses %j', (text, message) => expect(told(text)).rejects.toThrow(message));
