import { expect } from 'vitest';
import { validate } from '../../../src/generated/witness.validate.js';
import { type Files, Repo, tempDir } from '../../support/repo.ts';

const NODE = 'node --test --test-reporter=junit --test-reporter-destination=report.xml';
export const TESTS = { name: 'test', run: `${NODE} test/*.test.mjs`, only: `${NODE} {files}`, report: 'report.xml' };

export const HOURS = (hours: number) => `export const hours = ${hours};\n`;

/** A test file with one test for each title. A body may use `hours` and `assert`. */
export function tests(bodies: Record<string, string>, top = "import { hours } from '../src/token.mjs';") {
  const each = Object.entries(bodies).map(
    ([title, body]) => `test(${JSON.stringify(title)}, async (t) => {\n  ${body};\n});\n`,
  );
  return `import assert from 'node:assert';\nimport fs from 'node:fs';\nimport { test } from 'node:test';\n${top}\n${each.join('')}`;
}

export const OLD = { 'is a number': "assert.equal(typeof hours, 'number')", 'lasts a day': 'assert.equal(hours, 24)' };
export const SHORT = { 'lasts an hour': 'assert.equal(hours, 1)' };
export const KEPT = { 'is positive': 'assert.ok(hours > 0)' };

/** A project whose tokens last a day. Its commands keep their temporary files in a folder of their own. */
export function project(base: Files = {}, steps: object[] = [TESTS]) {
  const repo = new Repo({
    '.github/warrant.yml': JSON.stringify({ verification_profiles: { default: steps } }),
    '.gitignore': 'report.xml\nnode_modules\nbuild/\n',
    'src/token.mjs': HOURS(24),
    'test/kept.test.mjs': tests(KEPT),
    ...base,
  });
  repo.env = { ...repo.env, TMPDIR: tempDir() };
  return repo;
}

export function witness(repo: Repo, ...args: string[]) {
  const { status, stdout, stderr } = repo.warrant('witness', '--format', 'json', ...args);
  if (!stdout) throw new Error(`exit ${status}: ${stderr}`);
  const record = JSON.parse(stdout);
  expect(validate(record)).toBe(true);
  const by = (list: any[], key: string) => Object.fromEntries(list.map((each) => [each.name, each[key]]));
  return {
    status,
    record,
    without: by(record.tests, 'without_change'),
    change: by(record.tests, 'change'),
    fates: by(record.old_tests, 'fate'),
    runs: stderr.match(/^== .*/gm)?.length,
    commands: [...stderr.matchAll(/^\[\d+\/\d+\] (.*)/gm)].map(([, line]) => line),
  };
}
