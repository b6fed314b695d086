import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { findReports } from '../../../src/evidence/report-files.ts';
import { tempDir } from '../../support/repo.ts';
import { fixture, resultsIn, told } from './saved.ts';

test.each([
  ['TAP version 13\nok 1 - adds\n1..1\n', /This is TAP.*--test-reporter=junit/],
  ['<?xml version="1.0"?><!-- <testsuite> --><test-run/>', /NUnit's XML.*--logger trx/],
  ['<assemblies/>', /xUnit.net's XML.*--logger trx/],
  ['{"numFailedTestSuites":0}', /Jest's or vitest's JSON.*jest-junit/],
  ['{\n  "stats": {\n    "suites": 1 } }', /Mocha's JSON.*--reporter xunit/],
  ['ok  \texample.com/demo\t0.1s\n', /plain output of `go test`.*go test -json/],
  [fixture('coverage/lcov.info'), /a coverage report.*`coverage`/],
  [fixture('coverage/istanbul.xml'), /a coverage report.*`coverage`/],
  ['All tests passed', /not a test report.*JUnit XML, TRX, CTRF or/],
  [' \n', /The report is empty/],
])('names another format, and the way to one that is read: %#', (text, message) =>
  expect(told(text)).rejects.toThrow(message),
);

test.each([
  ['vitest.xml', ['missing.test.js', 'syntax.test.js']],
  ['jest-junit.xml', ['syntax.test.js', 'missing.test.js']],
  ['node-20.xml', ['/project/exits.test.js', '/project/missing.test.js', '/project/syntax.test.js']],
  ['node-24.xml', ['exits.test.js', 'missing.test.js', 'syntax.test.js']],
  ['pytest.xml', ['test_missing']],
])('in %s, a file that could not be loaded is told from a test or a hook that failed', async (name, expected) => {
  const failed = (await resultsIn(fixture(`test-reports/${name}`))).filter(({ outcome }) => outcome === 'failed');
  expect(failed.filter(({ unloaded }) => unloaded).map((each) => each.name)).toEqual(expected);
  expect(failed.length).toBeGreaterThan(expected.length);
});

test('tests that a suite only counts have no name, and there is a limit to them', async () => {
  expect(await told('<testsuite name="AC-1" tests="3" skipped="1"/>')).toEqual(['skipped ', 'passed ', 'passed ']);
  await expect(told('<testsuite tests="1000001"/>')).rejects.toThrow('over a million tests');
});

test('a folder stands for the reports in it, and not for its other JSON', () => {
  const root = tempDir();
  const files = {
    'a.trx': '',
    'b.xml': '',
    'c.json': fixture('test-reports/jest.ctrf.json'),
    'd.jsonl': fixture('test-reports/go-test.jsonl'),
    'e.json': '{"name": "demo"}',
    'f.html': '',
  };
  fs.mkdirSync(path.join(root, 'out'));
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(root, 'out', name), text);
  const found = (glob: string) => [...findReports(root, glob).keys()].map((file) => path.basename(file));
  expect(found('out')).toEqual(['a.trx', 'b.xml', 'c.json', 'd.jsonl']);
  expect(found('out/*.json')).toEqual(['c.json', 'e.json']);
});
