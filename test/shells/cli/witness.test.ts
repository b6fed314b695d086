import { expect, test } from 'vitest';
import { HOURS, OLD, project, SHORT, TESTS, tests } from '../../evidence/witness/project.ts';
import { Repo } from '../../support/repo.ts';

test('the report for people shows proofs, old tests and lines that no test ran, with names as text', () => {
  const lcov = "printf 'SF:src/token.mjs\\nDA:1,1\\nDA:2,0\\nend_of_record\\n' > lcov.info";
  const step = { ...TESTS, run: `${lcov}; ${TESTS.run}`, coverage: 'lcov.info' };
  const repo = project({ 'test/token.test.mjs': tests(OLD) }, [step]).write({
    'src/token.mjs': `${HOURS(1)}export const late = () => hours;\n`,
    'test/token.test.mjs': tests({ 'is a number': OLD['is a number'], ...SHORT, 'turns \u202e round': '' }),
  });
  const { status, stdout } = repo.warrant('witness', '--out', 'out/record.json');
  expect(status).toBe(0);
  expect(stdout).toContain('✓ “lasts an hour” (test/token.test.mjs) fails without this change');
  expect(stdout).toContain('! “lasts a day” (test/token.test.mjs) was removed');
  expect(stdout).toContain('Tests ran 1 of 2 changed lines. No test ran these:\n  src/token.mjs 2\n');
  expect(stdout).not.toContain('\u202e');
  expect(JSON.parse(repo.read('out/record.json')).uncovered).toEqual([{ path: 'src/token.mjs', lines: [[2, 2]] }]);
});

test("the profile is the base's, and a proposed one can be tried", () => {
  const policy = JSON.stringify({ verification_profiles: { default: [{ name: 'test', run: 'true' }] } });
  const repo = new Repo().write({ '.github/warrant.yml': policy });
  expect(repo.warrant('witness')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--policy .github/warrant.yml'),
  });
  expect(repo.warrant('witness', '--policy', '.github/warrant.yml').status).toBe(0);
});

test.each([
  [{ only: 'npm test' }, 'names no tests'],
  [{ report: undefined }, '`only` and no `report`'],
  [{ junit: 'a.xml' }, 'both `report` and `junit`'],
  [{ setup: true }, '`setup` and a report'],
])('a step with %o is refused', (keys, cause) => {
  const run = project({}, [{ ...TESTS, ...keys }]).warrant('witness');
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
