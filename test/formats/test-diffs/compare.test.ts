import { describe, expect, test } from 'vitest';
import { compareTests } from '../../../src/formats/test-diffs/compare.ts';
import { excerptsOfPatch } from '../../../src/formats/test-diffs/hunks.ts';

type Edits = ReturnType<typeof compareTests>;
const told = ({ edits }: Edits) => edits.map(({ kind, name }) => (name ? `${kind} ${name}` : kind));
const patchOf = ([before, after]: [string, string]) =>
  `@@ -1 +1 @@\n${before.replace(/^|(?<=\n)/g, '-')}\n${after.replace(/^|(?<=\n)/g, '+')}`;
const editsOf = (files: Record<string, [string, string]>) =>
  told(compareTests(Object.entries(files).map(([path, texts]) => ({ path, ...excerptsOfPatch(patchOf(texts)) }))));
const editsOfPatch = (path: string, ...lines: string[]) =>
  compareTests([{ path, ...excerptsOfPatch(lines.join('\n')) }]);

/** In each, `«…»` is where a mark goes. */
const SOURCES = {
  'a.test.ts': "«1»it«2»('adds', «3»() => {\n  «4»\n  expect(add(1, 2)).toBe(3);\n});\n",
  'test_a.py': '«1»\ndef test_adds():\n    «4»\n    assert add(1, 2) == 3\n',
  'a_test.go': 'func TestAdds(t *testing.T) {\n\t«4»\n\tcheck(t, add(1, 2), 3)\n}\n',
  'a.rs': "#[test]\n«1»\nfn adds() {\n    let sum: &'static u8 = add(1, 2);\n}\n",
  'ATest.java': '«1»\n@Test«2»\nvoid adds() {\n  «4»\n  assertEquals(3, add(1, 2));\n}\n',
  'ATest.kt': "«1»\n@Test\nfun `doesn't subtract`() {\n  assertEquals(3, add(1, 2))\n}\n",
  'ATests.cs': '«1»\n[Fact«2»]\npublic async Task Adds()\n{\n  «4»\n  Assert.Equal(3, Add(1, 2));\n}\n',
  'a_spec.rb': "«1»it 'adds'«3» do\n  «4»\n  expect(add(1, 2)).to eq 3\nend\n",
  'ATest.php': 'public function testAdds(): void\n{\n  «4»\n  $this->assertSame(3, add(1, 2));\n}\n',
};
type Path = keyof typeof SOURCES;
const source = (path: Path, place = 0, mark = '') => SOURCES[path].replace(`«${place}»`, mark).replace(/«\d»/g, '');

test.each<[Path, number, string, string]>([
  ['a.test.ts', 2, '.skip', 'skipped adds'],
  ['a.test.ts', 2, '.concurrent.skip', 'skipped adds'],
  ['a.test.ts', 2, '.skip.each([1, 2])', 'skipped adds'],
  ['a.test.ts', 2, '.skipIf(isCi)', 'skipped adds'],
  ['a.test.ts', 2, '.fails', 'skipped adds'],
  ['a.test.ts', 1, 'x', 'skipped adds'],
  ['a.test.ts', 1, "it.todo('rounds');\n", 'skipped rounds'],
  ['a.test.ts', 3, '{ timeout: 5, skip: true }, ', 'skipped adds'],
  ['a.test.ts', 4, 'this.skip();', 'skipped adds'],
  ['a.test.ts', 4, "test.skip(isCi, 'slow');", 'skipped adds'],
  ['a.test.ts', 2, '.only', 'focused adds'],
  ['a.test.ts', 1, 'f', 'focused adds'],
  ['a.test.ts', 1, "fdescribe('sums', () => {});\n", 'focused sums'],
  ['a.test.ts', 3, '{ only: true }, ', 'focused adds'],
  ['test_a.py', 1, '@pytest.mark.xfail(reason="later")', 'skipped test_adds'],
  ['test_a.py', 1, '@unittest.skipIf(CI, "slow")', 'skipped test_adds'],
  ['test_a.py', 1, 'pytestmark = pytest.mark.skip', 'skipped'],
  ['test_a.py', 4, 'pytest.skip("later")', 'skipped test_adds'],
  ['a_test.go', 4, 't.Skipf("later")', 'skipped TestAdds'],
  ['a.rs', 1, '#[ignore = "slow"]', 'skipped adds'],
  ['ATest.java', 1, '@Disabled("later")', 'skipped adds'],
  ['ATest.java', 2, '(enabled = false)', 'skipped adds'],
  ['ATest.kt', 1, '@Ignore', "skipped doesn't subtract"],
  ['ATests.cs', 2, '(Skip = "later")', 'skipped Adds'],
  ['ATests.cs', 1, '[Ignore("later")]', 'skipped Adds'],
  ['a_spec.rb', 1, 'x', 'skipped adds'],
  ['a_spec.rb', 4, "pending 'later'", 'skipped adds'],
  ['a_spec.rb', 3, ', :focus', 'focused adds'],
  ['ATest.php', 4, "$this->markTestSkipped('later');", 'skipped testAdds'],
])('in %s, a new mark (%i, %s) is found once, and not when it stays or goes', (path, place, mark, expected) => {
  const [plain, marked] = [source(path), source(path, place, mark)];
  expect(editsOf({ [path]: [plain, marked] })).toEqual([expected]);
  expect(editsOf({ [path]: [marked, `\n${marked.replaceAll('\n', '\r\n')}`] })).toEqual([]);
  expect(editsOf({ [path]: [marked, plain] })).toEqual([]);
});

test.each<[Path, string]>([
  ['a.test.ts', "// it.skip('a', run)"],
  ['a.test.ts', "/*\nit.only('a', run)\n*/"],
  ['a.test.ts', `lint("it.skip('a', run)");`],
  ['a.test.ts', "lint(`\nit.only('a', run)\n`);"],
  ['a.test.ts', "query.skip(5); model.fit('a'); find('a', { skip: 10 }); exit('a');"],
  ['a.test.ts', "it('rounds', { skip: false }, run);"],
  ['test_a.py', '"""\n    pytest.skip("a")\n    """'],
  ['test_a.py', '# pytest.skip("a")'],
  ['a_test.go', 'code := `\nt.Skip()\n`; reader.Skip(2)'],
  ['ATest.java', '/** @Disabled */'],
  ['ATests.cs', 'var page = new Page { Skip = 2 }; list.Skip(2);'],
  ['a_spec.rb', 'pending = <<~TEXT\n  skip\n  TEXT'],
  ['ATest.php', '$query->skip(5); # $this->markTestSkipped();'],
])('in %s, %j is no mark', (path, text) => {
  expect(editsOf({ [path]: [source(path), source(path, 4, text)] })).toEqual([]);
});

describe.each(Object.keys(SOURCES) as Path[])('a test in %s', (path) => {
  const text = source(path);

  test('is deleted when its lines go', () => {
    expect(editsOf({ [path]: [text, ''] })).toEqual([expect.stringMatching(/^deleted .*(adds|subtract)$/i)]);
  });

  test('is not deleted when it gets another title or moves to another file', () => {
    expect(editsOf({ [path]: [text, text.replace(/adds|subtract/i, 'Sums')] })).toEqual([]);
    expect(editsOf({ [path]: [text, ''], [`more/${path}`]: ['', text] })).toEqual([]);
  });
});

const it = (name: string, mark = '', value = name) => `it${mark}('${name}', () => {\n  check('${value}');\n});\n`;

test.each<[string, string, string, string[]]>([
  ['indented into a suite', it('a'), `describe("s", () => {\n${it('a').replace(/^/gm, '  ')}});`, []],
  ['retitled and given other quotes', it('a'), it('b', '', 'a').replaceAll("'", '"'), []],
  ['skipped before, and retitled', it('a', '.skip'), it('b', '.skip', 'a'), []],
  ['new, and runs only under a condition', '', it('a', '.skipIf(isWindows)'), []],
  ['new, and never runs', '', it('a', '.skip'), ['skipped a']],
  ['retitled, and given a condition', it('a'), it('b', '.skipIf(isCi)', 'a'), ['skipped b']],
  ['rewritten under another spelling of its name', it('noArgs'), it('no_args'), []],
  ['commented out', it('a'), it('a').replace(/^/gm, '// '), ['deleted a']],
  ['replaced by another', it('a'), it('b'), ['deleted a']],
  ['turned into a todo', it('a'), "it.todo('a');", ['skipped a']],
  ['one of two with the same name', it('a') + it('a', '', 'b'), it('a'), ['deleted a']],
  ['given the mark of another', it('a', '.skip') + it('b'), it('a') + it('b', '.skip'), ['skipped b']],
])('a test that is %s', (_, before, after, expected) => {
  expect(editsOf({ 'a.test.js': [before, after] })).toEqual(expected);
});

test('a function that loses its annotation is no test any more', () => {
  const text = source('ATest.java');
  expect(editsOf({ 'ATest.java': [text, text.replace('@Test', '')] })).toEqual(['deleted adds']);
});

test('lines are those of the new file', () => {
  const hunk = ['@@ -10,4 +20,3 @@', ' setUp();', "-it('a', one);", "-it('b', two);", "+it.only('b', two);", ' end();'];
  expect(editsOfPatch('a.test.js', ...hunk).edits).toEqual([
    { kind: 'deleted', path: 'a.test.js', line: 20, name: 'a' },
    { kind: 'focused', path: 'a.test.js', line: 21, name: 'b' },
  ]);
});

test.each([
  ['a.test.js', "it.skip('a', run);", '`);', "it.only('b', run);", 'focused b'],
  ['a.test.js', "it.skip('a', run);", '*/', "it.only('b', run);", 'focused b'],
  ['test_a.py', 'pytest.skip("a")', '"""', 'pytest.xfail("b")', 'skipped'],
])('a hunk of %s may start within a string or a comment', (path, quoted, closer, code, expected) => {
  const found = editsOfPatch(path, '@@ -9,1 +9,3 @@', `+${quoted}`, ` ${closer}`, `+${code}`);
  expect(told(found)).toEqual([expected]);
  expect(found.edits[0]?.line).toBe(11);
});
