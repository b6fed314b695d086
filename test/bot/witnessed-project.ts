// A small project with real tests for Node's runner, and the changes that authors make to it.
import { readFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { WITNESS_WORKFLOW } from '../../src/core/model/witness.ts';
import { POLICY } from './stage.ts';

const RUN = 'node --test --test-reporter=junit --test-reporter-destination=report.xml';
export const TEST_STEP = { name: 'test', run: `${RUN} test/*.test.mjs`, only: `${RUN} {files}`, report: 'report.xml' };

/** Every change to `src/` is `high_risk`. */
export const policyWith = (...steps: object[]) =>
  stringify({
    preset: 'lean',
    floors: [{ paths: ['src/**'], mode: 'high_risk' }],
    witness: { workflow: WITNESS_WORKFLOW },
    verification_profiles: { default: steps },
  });

export const [CODE, TESTS] = ['src/token.mjs', 'test/token.test.mjs'];
export const codeWith = (rule: string) => `export const isValid = (minutes) => ${rule};\n`;

/** By each test's name, an age and whether a token of that age is valid. */
export function testsOf(cases: Record<string, [number, boolean]>): string {
  const tests = Object.entries(cases).map(
    ([name, [age, valid]]) => `test(${JSON.stringify(name)}, () => assert.equal(isValid(${age}), ${valid}));\n`,
  );
  const imports = "import assert from 'node:assert';\nimport test from 'node:test';\n";
  return `${imports}import { isValid } from '../${CODE}';\n\n${tests.join('')}`;
}

export const OLD_CASES = {
  'accepts a fresh token': [1, true],
  'accepts a token of half an hour': [30, true],
} satisfies Parameters<typeof testsOf>[0];

export const TOKENS = {
  '.gitignore': 'report.xml\n',
  [POLICY]: policyWith(TEST_STEP),
  [WITNESS_WORKFLOW]: readFileSync('examples/warrant-witness.yml', 'utf8'),
  [CODE]: codeWith('minutes <= 60'),
  [TESTS]: testsOf(OLD_CASES),
};

function proposal(title: string, rule: string, cases: Parameters<typeof testsOf>[0]) {
  const body = `## Summary\n\nA token lasts for less than an hour.\n\n## Acceptance criteria\n\n- [x] No token outlives its time\n`;
  return { fields: { title, body }, change: { [CODE]: codeWith(rule), [TESTS]: testsOf({ ...OLD_CASES, ...cases }) } };
}

export const NEW_TEST = 'refuses a token of exactly an hour';
export const fixTestedAs = (name: string) =>
  proposal('fix: expire on the hour', 'minutes < 60', { [name]: [60, false] });
export const FIX = fixTestedAs(NEW_TEST);
export const HOLLOW_FIX = proposal('fix: expire on the hour', 'minutes < 60', { 'refuses an old token': [90, false] });
export const BROKEN_FIX = proposal('fix: expire on the hour', 'minutes < 61', { [NEW_TEST]: [60, false] });
export const REFACTOR = proposal('refactor: turn the comparison round', '!(minutes > 60)', {});
export const FALSE_REFACTOR = proposal('refactor: tidy the limit', 'minutes <= 20', {
  'accepts a token of half an hour': [30, false],
});
