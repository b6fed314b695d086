import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { problemsOf } from '../../src/core/model/problem.ts';
import type { TestResult } from '../../src/core/model/test-result.ts';
import { parseJson } from '../../src/core/text/json.ts';
import { parseYaml } from '../../src/core/text/yaml.ts';
import { judge } from '../../src/core/verdict/judge.ts';
import { parsePolicy } from '../../src/formats/policy/read.ts';
import { proofCollector } from '../../src/formats/test-names/tally.ts';
import { readJunit } from '../../src/formats/test-reports/junit.ts';
import { jobsOf } from '../../src/shells/app/intake.ts';
import { withPlan } from '../formats/task/folder.ts';
import { HEAD } from '../support/facts.ts';
import { tempDir } from '../support/repo.ts';
import { expectClear, expectValueOrProblem, holds } from './holds.ts';
import { joined, mutated, reshaped, saving, wordsOr } from './mutations.ts';
import { POLICY } from './samples.ts';
import { expectReportable, snapshotWith } from './verdicts.ts';

const POLICY_PATH = '.github/warrant.yml';

test('any policy reads alike however it is saved, is reported, and obstructs if it is not valid', () => {
  expect(parsePolicy(POLICY_PATH, stringify(POLICY)).ok).toBe(true);
  const policy = fc.oneof(
    mutated(stringify(POLICY)),
    reshaped(POLICY).map((data) => stringify(data)),
  );
  return holds(25, fc.tuple(policy, saving), async ([text, save]) => {
    const parsed = parsePolicy(POLICY_PATH, text);
    expectValueOrProblem(parsed);
    const snapshot = await snapshotWith({ base: { [POLICY_PATH]: text } });
    expect(await snapshotWith({ base: { [POLICY_PATH]: save(text) } })).toEqual(snapshot);
    expectReportable(snapshot);
    expectReportable(await snapshotWith({ change: { [POLICY_PATH]: text } }));
    if (!parsed.ok) expect(judge(snapshot).verdict.conclusion).toBe('obstructed');
  });
});

test('any YAML gives the value that the library gives, or a clear problem', () => {
  const piece = wordsOr(
    ...[
      'a: ',
      'b: ',
      'brains: ',
      '\n',
      '\n  ',
      '- ',
      '? ',
      '[',
      ']',
      '{',
      '}',
      ', ',
      'x',
      '&a ',
      '&b ',
      '*a ',
      '*b ',
      '<<: ',
    ],
    ...['[*a, *a]', '!!set ', '!!omap ', '!!pairs ', '!!binary ', '!!timestamp ', '!!merge <<', '!!str '],
    ...['version: ', '|\n', '%YAML 1.1\n---\n', '\n...\n'],
  );
  return holds(400, joined(piece, 10), (text) => {
    const parsed = parseYaml('a.yml', text);
    expectValueOrProblem(parsed);
    expectValueOrProblem(parsePolicy('a.yml', text));
    if (parsed.ok && !/---|\.\.\./.test(text)) expect(parsed.value.data).toEqual(parse(text, { merge: true }));
  });
});

test('any JSON gives the value that JSON.parse gives with the line of each key, or a clear problem', () =>
  holds(200, mutated(fc.jsonValue().map((value) => JSON.stringify(value, null, 1))), (text) => {
    const parsed = parseJson('a.json', text);
    expectValueOrProblem(parsed);
    if (!parsed.ok) return;
    expect(parsed.value.data).toEqual(JSON.parse(text));
    for (const key of Object.keys(parsed.value.data ?? {})) {
      expect(parsed.value.lineOf([key])).toBeLessThanOrEqual(text.split('\n').length);
    }
  }));

const OUTCOMES = { '': 'passed', '<failure>a</failure>': 'failed', '<error/>': 'failed', '<skipped/>': 'skipped' };
const cases = fc.array(fc.constantFrom(...Object.entries(OUTCOMES)), { minLength: 1, maxLength: 4 });
const reportOf = (bodies: string[][]) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n<testsuite name="T-1">\n${bodies
    .map(
      ([body], at) =>
        `<testcase classname="a.b" name="AC-${at}">${body}<system-out><![CDATA[<failure/>]]></system-out></testcase>\n`,
    )
    .join('')}</testsuite>\n</testsuites>`;

/** The tests, or null after a clear problem. */
async function testsIn(folder: string, report: string) {
  const tests: TestResult[] = [];
  fs.writeFileSync(path.join(folder, 'a.xml'), report);
  try {
    await readJunit(path.join(folder, 'a.xml'), 'a.xml', (each) => tests.push(each));
    return tests;
  } catch (error) {
    expectClear(problemsOf(error));
    return null;
  }
}

test('a whole JUnit report gives every outcome, and one that is cut short gives none', () => {
  const folder = tempDir();
  return holds(20, fc.tuple(cases, fc.nat()), async ([bodies, cut]) => {
    const report = reportOf(bodies);
    expect((await testsIn(folder, report))?.map(({ outcome }) => outcome)).toEqual(
      bodies.map(([, outcome]) => outcome),
    );
    expect(await testsIn(folder, report.slice(0, cut % report.length))).toBeNull();
  });
});

test('any JUnit report reads alike however it is saved, and proves no more than its tests', () => {
  const [folder, { criteria }] = [tempDir(), withPlan({})];
  return holds(80, fc.tuple(mutated(cases.map(reportOf)), saving), async ([report, save]) => {
    const tests = await testsIn(folder, report);
    // A BOM overrules any other declaration.
    if (report.includes('encoding="UTF-8"')) expect(await testsIn(folder, save(report))).toEqual(tests);
    const collector = proofCollector('T-1', criteria);
    for (const each of tests ?? []) collector.add(each);
    const passed = tests?.filter(({ outcome }) => outcome === 'passed').length ?? 0;
    for (const proof of collector.proofs()) expect(proof.passed).toBeLessThanOrEqual(passed);
  });
});

const QUEUED = `gh-readonly-queue/main/pr-1-${HEAD}`;
const run = {
  name: 'test',
  head_sha: HEAD,
  head_branch: 'a',
  pull_requests: [{ number: 1, base: { repo: { id: 1 } } }],
};

test.each(
  Object.entries({
    pull_request: { action: 'opened', pull_request: { number: 1, head: { sha: HEAD } } },
    pull_request_review: { action: 'submitted', review: { state: 'approved' }, pull_request: { number: 1 } },
    issue_comment: {
      action: 'edited',
      issue: { number: 1, pull_request: {} },
      comment: { body: '/warrant hold', user: { login: 'reviewer-a' } },
      changes: { body: { from: 'a' } },
    },
    issues: { action: 'edited', issue: { number: 1 }, changes: { body: { from: 'a' } } },
    check_run: { action: 'completed', check_run: run },
    check_suite: { action: 'rerequested', check_suite: run },
    workflow_run: { action: 'completed', workflow_run: run },
    status: { context: 'test', sha: HEAD },
    merge_group: { action: 'checks_requested', merge_group: { head_ref: QUEUED, head_sha: HEAD } },
    push: { ref: 'refs/heads/main', deleted: false },
    label: { action: 'edited', changes: { name: {} } },
  }),
)('any %s payload gives well-formed jobs or none', (event, fields) => {
  const valid = {
    ...fields,
    installation: { id: 1 },
    repository: { id: 1, full_name: 'acme/demo' },
    sender: { login: 'a' },
  };
  expect(jobsOf(event, valid, { id: 7 })).toHaveLength(1);
  return holds(60, reshaped(valid), (payload) => {
    for (const { target } of jobsOf(event, payload, { id: 7 }).filter((job) => job.kind === 'reconcile')) {
      if ('number' in target) expect(Number.isSafeInteger(target.number) && target.number > 0).toBe(true);
      if ('sha' in target) expect(target.sha).toMatch(/^[0-9a-f]{40,64}$/);
      if ('branch' in target) expect(target.branch).toMatch(/./);
    }
  });
});
