import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { displayName } from '../../../src/formats/test-names/spellings.ts';
import { readJunit } from '../../../src/formats/test-reports/junit.ts';
import { cleanEnv, PROJECT, tempDir } from '../../support/repo.ts';

async function outcomes(file: string) {
  const seen: Record<string, string> = {};
  await readJunit(file, 'report.xml', (each) => {
    seen[displayName(each)] = each.outcome;
  });
  return seen;
}

function saved(content: string | Buffer, name = 'report.xml') {
  const file = path.join(tempDir(), name);
  fs.writeFileSync(file, content);
  return file;
}

function reportOf(source: string, args: string[]) {
  const cwd = path.dirname(saved(source, 'token.test.mjs'));
  spawnSync(process.execPath, args, { cwd, env: cleanEnv });
  return outcomes(path.join(cwd, 'out.xml'));
}

const VITEST = [path.join(PROJECT, 'node_modules/vitest/vitest.mjs'), 'run', '--globals', '--reporter=junit'];
const fixture = (name: string) => path.join(PROJECT, 'test/fixtures/junit', name);

describe('reads what real runners write', () => {
  test('vitest', async () => {
    const source = `describe('tokens', () => {
      it('keeps <a> & "b"', () => {});
      it('renews', () => { throw new Error('no'); });
      it.skip('logs', () => {});
      it.todo('rotates');
    });`;
    expect(await reportOf(source, [...VITEST, '--outputFile=out.xml'])).toEqual({
      'token.test.mjs > tokens > keeps <a> & "b"': 'passed',
      'token.test.mjs > tokens > renews': 'failed',
      'token.test.mjs > tokens > logs': 'skipped',
      'token.test.mjs > tokens > rotates': 'skipped',
    });
  });

  test('vitest, when a file cannot be loaded', async () => {
    expect(Object.values(await reportOf('throw new Error()', [...VITEST, '--outputFile=out.xml']))).toEqual(['failed']);
  });

  test("Node's own runner", async () => {
    const source = `import { describe, it } from 'node:test';
      it('stands "alone"', () => {});
      describe('outer', () => describe('inner', () => {
        it('passes', () => {});
        it('fails in colour', () => { throw new Error('\\x1b[31mno <&>'); });
        it.skip('is skipped', () => {});
        it.todo('is to do', () => {});
        it.todo('is to do and fails', () => { throw new Error('no'); });
      }));`;
    const args = ['--test', '--test-reporter=junit', '--test-reporter-destination=out.xml', 'token.test.mjs'];
    expect(await reportOf(source, args)).toEqual({
      'stands "alone"': 'passed',
      'outer > inner > passes': 'passed',
      'outer > inner > fails in colour': 'failed',
      'outer > inner > is skipped': 'skipped',
      'outer > inner > is to do': 'skipped',
      'outer > inner > is to do and fails': 'skipped',
    });
  });

  test('pytest', async () => {
    expect(await outcomes(fixture('pytest.xml'))).toEqual({
      'test_tokens > test_task_0042_ac_1_refuses_an_expired_token': 'passed',
      'test_tokens.TestTask0042 > test_ac_2_renews': 'failed',
      'test_tokens.TestTask0042 > test_ac_3_logs': 'skipped',
      'test_tokens > test_accepts_a_young_token[1]': 'passed',
      'test_tokens > test_accepts_a_young_token[2]': 'passed',
      'test_tokens > test_leap_second': 'skipped',
      'test_tokens > test_reads_the_store': 'failed',
    });
  });

  test('Maven Surefire, with reruns', async () => {
    expect(await outcomes(fixture('surefire.xml'))).toEqual({
      'shop.TokenTest > testTask0042Ac1RefusesAnExpiredToken': 'passed',
      'shop.TokenTest > testTask0042Ac2Renews': 'failed',
      'shop.TokenTest > testTask0042Ac3Logs': 'skipped',
      'shop.TokenTest > reachesTheStoreOnTheSecondTry': 'flaky',
      'shop.TokenTest > readsTheStore': 'failed',
    });
  });
});

const xml = (encoding: string, name = 'café') =>
  `<?xml version="1.0" encoding="${encoding}"?>\n<testsuite>\n<testcase name="${name}"/>\n</testsuite>\n`;

test.each([
  ['a BOM and CRLF', `\ufeff${xml('UTF-8').replaceAll('\n', '\r\n')}`],
  ['blank lines first', `\n\n${xml('UTF-8')}`],
  ['UTF-16 with a BOM', Buffer.from(`\ufeff${xml('UTF-8')}`, 'utf16le')],
  ['big-endian UTF-16 without one', Buffer.from(xml('UTF-16'), 'utf16le').swap16()],
  ['UTF-8 that claims to be UTF-16', xml('utf-16')],
  ['declared Latin-1', Buffer.from(xml('ISO-8859-1'), 'latin1')],
  ['a document type', xml('UTF-8').replace('\n', '<!DOCTYPE testsuite SYSTEM "junit.dtd">')],
])('a report with %s reads like a clean one', async (_, content) => {
  expect(await outcomes(saved(content))).toEqual({ café: 'passed' });
});

test("a byte that is no text, in a test's output, does not spoil the report", async () => {
  const report = Buffer.from('<testcase name="a"><system-out>\xe9\xff\x00\xc3</system-out></testcase>', 'latin1');
  expect(await outcomes(saved(report))).toEqual({ a: 'passed' });
});

test.each([
  ['<testsuite name="s" status="skipped">', 'skipped'],
  ['<testsuite name="s"><skipped/>', 'skipped'],
  ['<testsuite name="s" status="quarantined">', 'skipped'],
  ['<testsuite name="s"><status>ignored</status>', 'skipped'],
  ['<testsuite name="s" executed="false">', 'skipped'],
  ['<testsuite name="s" status="failed" success="false" passed="0"><environment/>', 'passed'],
  ['<testsuite name="s" tests="2" skipped="1" disabled="1">', 'passed'],
])('a test below %s has %s', async (opening, outcome) => {
  const report = `${opening}<testsuite name="t"><testcase name="a"/></testsuite></testsuite>`;
  expect(await outcomes(saved(report))).toEqual({ 's > t > a': outcome });
});

test.each([
  ['a # SKIP no db', 'skipped'],
  ['a # todo', 'skipped'],
  ['Pager #skip moves on', 'passed'],
  ['reads # skipper', 'passed'],
])('the test "%s" has %s', async (name, outcome) => {
  expect(await outcomes(saved(`<testcase name="${name}"/>`))).toEqual({ [name]: outcome });
});

test.each([
  ['<testsuite status="quarantined"><testcase name="a"/></testsuite>', 'quarantined'],
  ['<testcase name="a"><xfail/></testcase>', 'xfail'],
])('what is not understood in %s is named', async (report, word) => {
  const seen: unknown[] = [];
  await readJunit(saved(report), 'report.xml', ({ unknownStatus }) => seen.push(unknownStatus));
  expect(seen).toEqual([word]);
});

test('a test that holds others is their suite', async () => {
  const report = '<testcase name="a"><testcase name="b"><skipped/></testcase></testcase>';
  expect(await outcomes(saved(report))).toEqual({ 'a > b': 'skipped' });
});

test('a report in declared Shift_JIS keeps its names', async () => {
  expect(await outcomes(saved(Buffer.from(xml('Shift_JIS', '\x82\xa0'), 'latin1')))).toEqual({ あ: 'passed' });
});

test.each([
  ['a suite that counts an error and shows none', '<testsuite name="a" errors="1"/>', 'failed'],
  ['an error outside any test', '<testsuite name="a"><error/></testsuite>', 'failed'],
  ['a failure beside a skip', '<testcase name="a"><skipped/><failure/></testcase>', 'failed'],
  ['a failure in the status', '<testcase name="a" status="FAILED"/>', 'failed'],
  ['a test that was not run', '<testcase name="a" status="notrun"/>', 'skipped'],
  ['a status that is no pass', '<testcase name="a" status="ignored"/>', 'skipped'],
  ['a status that nobody knows', '<testcase name="a" status="quarantined"/>', 'skipped'],
  ['a run with an unknown result', '<testcase name="a" status="run" result="interrupted"/>', 'skipped'],
  ['a run that completed', '<testcase name="a" status="run" result="completed"/>', 'passed'],
  ['a pass in capitals', '<testcase name="a" status="PASSED"/>', 'passed'],
  ['an empty status', '<testcase name="a" status=""/>', 'passed'],
  ['a time limit in the status', '<testcase name="a" status="TIMED_OUT"/>', 'failed'],
  ['a skip as an attribute', '<testcase name="a" ignored="true"/>', 'skipped'],
  ['a skip that is denied', '<testcase name="a" skipped="false"/>', 'passed'],
  ['a status under another name', '<testcase name="a" State="Ignored"/>', 'skipped'],
  ['a test that was not executed', '<testcase name="a" executed="False"/>', 'skipped'],
  ['a test that was aborted', '<testcase name="a"><aborted/></testcase>', 'skipped'],
  ['a status as an element', '<testcase name="a"><status>ignored</status></testcase>', 'skipped'],
  ['a pass as an element', '<testcase name="a"><status> Passed </status></testcase>', 'passed'],
  ['a failure as an element', '<testcase name="a"><result><![CDATA[FAIL]]></result></testcase>', 'failed'],
  ['a status element with no word', '<testcase name="a"><status/></testcase>', 'skipped'],
  ['a known element with a hyphen', '<testcase name="a"><not-run/></testcase>', 'skipped'],
  ['an element that nobody knows', '<testcase name="a"><xfail/></testcase>', 'skipped'],
  ['properties and output', '<testcase name="a"><properties><x/></properties><system-err/></testcase>', 'passed'],
  ['a run that is denied', '<testcase name="a" run="false"/>', 'skipped'],
  ['a success that is denied', '<testcase name="a" success="False"/>', 'skipped'],
  ['a success', '<testcase name="a" success="True" executed="True" assertions="0" time="1"/>', 'passed'],
  ['another element for a skip', '<testcase name="a"><ignored/></testcase>', 'skipped'],
  [
    'markup in the output',
    '<testcase name="a"><system-out><![CDATA[<failure/>]]>&#27;</system-out></testcase>',
    'passed',
  ],
])('%s is read as what it is', async (_, body, outcome) => {
  expect(await outcomes(saved(`<testsuites>${body}</testsuites>`))).toEqual({ a: outcome });
});

test.each([
  ['nothing', '', /is empty/],
  ['another format', '<coverage/>', /not a JUnit report/],
  ['plain text', 'all tests passed', /not well-formed/],
  ['two documents', '<testsuite/><testsuite/>', /not well-formed/],
  ['an unknown encoding', xml('no-such'), /encoding no-such is unknown/],
  ['entities', '<!DOCTYPE x [<!ENTITY a "b">]><testsuite name="&a;"/>', /declares entities/],
  ['endless nesting', '<testsuite>'.repeat(100_000), /nested more than 64 deep/],
])('a report that holds %s is refused with the cause', async (_, content, message) => {
  await expect(outcomes(saved(content))).rejects.toThrow(message);
});

test('a report over the size limit is refused unread', async () => {
  const file = saved('');
  fs.truncateSync(file, 64 * 1024 * 1024 + 1);
  await expect(outcomes(file)).rejects.toThrow(/over the limit of 64 MiB/);
});

test('a report that is cut short at any point is refused', async () => {
  const whole = xml('UTF-8').trimEnd();
  for (let length = 1; length < whole.length; length += 1) {
    await expect(outcomes(saved(whole.slice(0, length)))).rejects.toThrow(/^report\.xml:\d+: The report is cut short/);
  }
});
