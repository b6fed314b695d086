import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { classGlobFault, globMatcher } from '../../../src/core/text/glob.ts';
import { pathMatcher } from '../../../src/core/text/paths.ts';
import { FOLDER, judged, PLAN } from '../../support/facts.ts';

const codesOf = ({ verdict }) => [...verdict.obstructions, ...verdict.notes].map(({ code }) => code);
const planWith = (list: string) => ({ [`${FOLDER}/plan.md`]: `${PLAN}\nMode: standard\n\n## Files\n${list}\n` });

/** Whether the pattern covers the path in each place where patterns are written. */
async function readings(pattern: string, path: string) {
  const change = { [path]: 'new' };
  const verdictOf = (scene: object) => judged({ change, ...scene });
  const operations = [{ operation: 'change', paths: [pattern] }];
  const floored = await verdictOf({ policy: { floors: [{ paths: [pattern], mode: 'critical' }] } });
  const unsized = await verdictOf({ policy: { size_ignore: [pattern] } });
  const listed = await verdictOf({ base: planWith(`- \`${pattern}\``) });
  const denied = await verdictOf({ base: planWith(`### Do not touch\n- \`${pattern}\``) });
  const allowed = await verdictOf({ contract: { contract: { allowed_operations: operations } } });
  const banned = await verdictOf({ contract: { contract: { forbidden_operations: operations } } });
  return {
    floor: floored.verdict.mode.effective === 'critical',
    sizeIgnore: unsized.verdict.size.files === 0,
    fileList: !codesOf(listed).includes('out_of_scope'),
    doNotTouch: codesOf(denied).includes('forbidden_path'),
    allowedOperation: !codesOf(allowed).includes('operation_not_allowed'),
    forbiddenOperation: codesOf(banned).includes('forbidden_operation'),
  };
}

const everywhere = (covers: boolean) => ({
  floor: covers,
  sizeIgnore: covers,
  fileList: covers,
  doNotTouch: covers,
  allowedOperation: covers,
  forbiddenOperation: covers,
});

describe('a policy, a plan and a contract', () => {
  test.each([
    ['src/billing', 'src/billing/invoice.ts', true],
    ['src/billing', 'src/billing/tax/rates.ts', true],
    ['src/billing', 'src/billing-old/invoice.ts', false],
    ['src/billing', 'lib/src/billing/invoice.ts', false],
    ['./src//billing/', 'src/billing/invoice.ts', true],
    ['src/{billing,ledger}', 'src/ledger/a.ts', true],
    ['packages/*/src', 'packages/api/src/deep/a.ts', true],
    ['**/billing', 'apps/web/billing/a.ts', true],
    ['src/*', 'src/billing/invoice.ts', false],
    ['src/*.ts', 'src/a.ts/b', false],
    ['./', 'src/a.ts', true],
    ['app/[org]/**', 'app/[org]/settings/page.tsx', true],
    ['app/[org]', 'app/[org]/page.tsx', true],
    ['app/[org]/**', 'app/org/page.tsx', false],
    ['app/[user-id]/**', 'app/[user-id]/page.tsx', true],
    ['app/[[...slug]]', 'app/[[...slug]]/page.tsx', true],
    ['app/**/[...slug]/*.tsx', 'app/docs/[...slug]/page.tsx', true],
    ['pages/[id].*', 'pages/[id].tsx', true],
  ])('agree on %s and %s: %s', async (pattern, path, covers) => {
    expect(await readings(pattern, path)).toEqual(everywhere(covers));
  });

  test.each([
    ['src/*.[jt]s', 'src/a.ts'],
    ['app/[org]/**', 'app/o/page.tsx'],
    ['app/[org]/*.[jt]sx', 'app/[org]/page.tsx'],
  ])('read %s as a character class for %s, but never to permit a change', async (pattern, path) => {
    expect(await readings(pattern, path)).toEqual({ ...everywhere(true), fileList: false, allowedOperation: false });
  });

  test('ignore letter case only in floors and bans', async () => {
    const strict = { floor: true, doNotTouch: true, forbiddenOperation: true };
    expect(await readings('src/billing', 'src/Billing/a.ts')).toEqual({ ...everywhere(false), ...strict });
  });
});

const joined = (...parts: string[]) =>
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((each) => each.join('/'));
const NAMES = ['a', 'A', 'ab', 'a.ts', 'İ', 'e\u0301', '\u00e9', '[id]', ' a', '!a', 'i'];
const globs = fc.array(joined(...NAMES, '*', '**', '*.ts', 'a?', '{a,ab}', '[!a]', '', '.'), { maxLength: 3 });
const paths = fc.array(joined(...NAMES), { maxLength: 20 });

test('a list of patterns matches just what its patterns match one by one', () => {
  const agrees = fc.property(paths, globs, fc.constantFrom('allow', 'ban', 'select'), (some, listed, use) => {
    const byOne = some.filter((path) => listed.some((glob) => pathMatcher([glob], use)(path)));
    expect(some.filter(pathMatcher(listed, use))).toEqual(byOne);
  });
  fc.assert(agrees, { seed: 1, numRuns: 1000 });
});

test("a policy's pattern matches all that it matches as an ordinary glob", () => {
  const covers = fc.property(paths, globs, (some, listed) => {
    const asGlob = some.filter(globMatcher(listed));
    expect(asGlob.filter(pathMatcher(listed))).toEqual(asGlob);
  });
  fc.assert(covers, { seed: 1, numRuns: 1000 });
});

test('a glob cannot match across two neighbouring paths', () => {
  expect(['a', 'b/c'].filter(pathMatcher(['a\0b/**'], 'allow'))).toEqual([]);
});

test.each(['./!a', './!a/**', '{!a,b}/*'])('the ban %s holds for a folder whose name starts with "!"', (glob) => {
  expect(['!a/x', 'a/x'].filter(pathMatcher([glob], 'ban'))).toEqual(['!a/x']);
});

test.each(['src/[0-9z-a].ts', 'src/v[9-0x]/**', 'src/[z-a_]*.ts', 'src/[!z-a]', 'app/[user-id]/[9-0]'])(
  'the class in %s is refused, since a range in it matches nothing',
  (glob) => expect(classGlobFault(glob)).toBe('has a range that runs backwards'),
);

test.each(['app/[user-id]/**', 'app/[[...page-slug]]', 'app/[...repo-name-id]', 'src/[a-z0-9].ts'])(
  'the brackets in %s are accepted',
  (glob) => expect(classGlobFault(glob)).toBeNull(),
);

test("a file with a folder's name is not left out of the size, and a plan may name a submodule as a folder", async () => {
  expect(await readings('script/test/**', 'script/test')).toEqual({ ...everywhere(true), sizeIgnore: false });
});

test('paths with brackets count as globs only where the brackets may be a class', async () => {
  const pages = Array.from({ length: 1200 }, (_, at) => `app/[org]/p${at}/page.tsx`);
  const list = pages.map((page) => `- \`${page}\``).join('\n');
  const contract = { contract: { allowed_operations: [{ operation: 'change', paths: pages }] } };
  const reasons = async (scene: object) =>
    (await judged({ change: { [pages[0]]: 'new' }, ...scene })).verdict.obstructions.map(({ reason }) => reason).join();
  expect(await reasons({ base: planWith(list), contract })).not.toContain('globs');
  expect(await reasons({ base: planWith(`### Do not touch\n${list}`) })).toContain('1000 globs with wildcards');
});

test('a task root may have brackets in a name', async () => {
  const folder = 'apps/[org]/specs/TASK-1';
  const scene = { policy: { task_roots: ['apps/[org]/specs'] }, base: { [`${folder}/plan.md`]: PLAN } };
  expect((await judged(scene)).verdict.tasks.map(({ path }) => path)).toEqual([folder]);
});
