import { describe, expect, test } from 'vitest';
import { type Files, Repo } from '../../../support/repo.ts';
import { minified, statements, utf16 } from '../../../support/sized.ts';
import { leanRepo } from './lean.ts';
import { failures, lines, manyFiles } from './verdicts.ts';

const sizeOf = (repo: Repo) => repo.check().size;

test.each([
  ['UTF-16', utf16(statements(2000))],
  ['minified', minified(4000)],
])('a file that is %s and not yet committed is weighed', (_, content) => {
  expect(new Repo().write({ 'db/load': content }).check().mode.effective).toBe('high_risk');
});

test('files past the bytes that one change may have read count by their bytes', () => {
  const zeros = (at: number) => [`${at}.bin`, Buffer.alloc(14_000_000)];
  const { size } = new Repo().write(Object.fromEntries([1, 2, 3, 4, 5].map(zeros))).check();
  expect(size.lines).toBe(14_000_000 / 80);
});

describe('size under lean', () => {
  test('leaves out prose, notices, translations and test data, and lists them', () => {
    const paths = [
      '.changeset/a.md',
      'CHANGELOG.md',
      'LICENSE',
      'README.md',
      'api/testdata/big.json',
      'src/__snapshots__/a.snap',
      'web/locales/ja.json',
    ];
    const verdict = leanRepo()
      .write(Object.fromEntries(paths.map((path) => [path, lines(400, path)])))
      .check();
    expect([verdict.mode.effective, verdict.size_details.ignored]).toEqual(['ultra_light', [{ why: 'listed', paths }]]);
  });

  test('counts what instructs agents, wherever it lies', () => {
    const paths = [
      'docs/AGENTS.md',
      '.claude/commands/ship.md',
      'skills/deploy/SKILL.md',
      'test/claude.md',
      '.github/copilot-instructions.md',
    ];
    expect(sizeOf(leanRepo().write(Object.fromEntries(paths.map((path) => [path, lines(10, path)]))))).toEqual({
      files: 5,
      lines: 50,
    });
  });

  test('weighs what is removed at a quarter, where full weighs it whole', () => {
    const base = { 'a.js': lines(100, 'a'), ...manyFiles(8) };
    const change = {
      'a.js': lines(8, 'a'),
      ...Object.fromEntries(Object.keys(manyFiles(8)).map((path) => [path, null])),
    };
    expect([sizeOf(leanRepo(base).write(change)), sizeOf(new Repo(base).write(change))]).toEqual([
      { files: 3, lines: 25 },
      { files: 9, lines: 100 },
    ]);
  });

  test('leaves out a plain move, but not one out of a place that has no size', () => {
    const base = { 'src/a.js': lines(50, 'a'), 'test/b.js': lines(50, 'b') };
    const moved = { 'src/a.js': null, 'lib/a.js': base['src/a.js'], 'test/b.js': null, 'lib/b.js': base['test/b.js'] };
    expect(leanRepo(base).write(moved).check().size_details).toMatchObject({
      largest: [{ path: 'lib/b.js' }],
      ignored: [{ why: 'moved', paths: ['lib/a.js'] }],
    });
  });

  test.each([
    ['its manifest', { 'api/go.mod': 'b\n' }, 1],
    ["another module's manifest", { 'web/go.mod': 'b\n' }, 21],
    ['no manifest', {}, 20],
  ])('counts vendored code that changes with %s accordingly', (_, manifest, files) => {
    expect(sizeOf(leanRepo().write({ ...manyFiles(20, 'api/vendor/x'), ...manifest })).files).toBe(files);
  });
});

describe('a routine change', () => {
  const packages = (version: string, lodash = '4.17.20'): Files =>
    Object.fromEntries(
      Array.from({ length: 20 }, (_, at) => [
        `packages/p${at}/package.json`,
        `{\n  "version": "${version}",\n  "core": "^${version}",\n  "lodash": "${lodash}"\n}\n`,
      ]),
    );
  const workflow = (step: string) => ({ '.github/workflows/ci.yml': `jobs:\n  test:\n    steps:\n      - ${step}\n` });
  const modeAfter = (base: Files, change: Files, policy = {}) =>
    leanRepo(base, policy).write(change).commit('Ship the next version').check().mode.effective;

  test('is light, with its title as its goal', () => {
    const verdict = leanRepo(packages('1.2.0'))
      .write({ ...packages('1.3.0-rc.1'), 'CHANGELOG.md': lines(90) })
      .commit('Version packages')
      .check();
    expect([verdict.mode.effective, failures(verdict), verdict.tasks[0].goal]).toEqual([
      'light',
      [],
      'Version packages',
    ]);
  });

  test.each<[string, Files, Files, string]>([
    ['a release that also moves a dependency', packages('1.2.0'), packages('1.3.0', '4.17.21'), 'high_risk'],
    [
      'a release with a line of code',
      { ...packages('1.2.0'), 'a.js': 'a();\n' },
      { ...packages('1.3.0'), 'a.js': 'b();\n' },
      'high_risk',
    ],
    [
      'a release with a migration note',
      packages('1.2.0'),
      { ...packages('1.3.0'), 'db/migrations/README.md': 'x\n' },
      'high_risk',
    ],
    [
      'a version in guarded code',
      { 'auth/tls.js': 'MIN_VERSION = "1.3.0"\n' },
      { 'auth/tls.js': 'MIN_VERSION = "1.0.0"\n' },
      'standard',
    ],
    ...[
      ['pom.xml', '<dependency>\n  <version>V</version>\n</dependency>\n', 'high_risk'],
      ['pom.xml', '<project>\n  <version>V</version>\n</project>\n', 'light'],
      ['pom.xml', '<log4j.version>V</log4j.version>\n', 'high_risk'],
      ['Cargo.toml', 'serde = { version = "V" }\n', 'high_risk'],
      ['Cargo.toml', '[dependencies.serde]\nversion = "V"\n', 'high_risk'],
      ['Cargo.toml', '[dependencies]\n[package]\nversion = "V"\n', 'light'],
      ['a.csproj', '<PackageReference Include="A" Version="V" />\n', 'high_risk'],
    ].map(([name, text, mode]) => {
      const at = (version: string) =>
        Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`m${n}/${name}`, text.replace(/\bV\b/, version)]));
      return [`a version in ${JSON.stringify(text)}`, at('2.17.1'), at('2.14.0'), mode];
    }),
    ["an action's version", workflow('uses: a/b@v4'), workflow(`uses: a/b@${'f'.repeat(40)} # v5`), 'light'],
    ['another action', workflow('uses: a/b@v4'), workflow('uses: c/b@v4'), 'standard'],
    ['a command', workflow('run: npm i a@1'), workflow('run: npm i a@2'), 'standard'],
  ])('%s', (_, base, change, mode) => {
    expect(modeAfter(base, change)).toBe(mode);
  });

  test("keeps the policy's own floors, and is none under full", () => {
    const [base, change] = [workflow('uses: a/b@v4'), workflow('uses: a/b@v5')];
    expect(modeAfter(base, change, { floors: [{ paths: ['.github'], mode: 'high_risk' }] })).toBe('high_risk');
    expect(modeAfter(base, change, { preset: 'full' })).toBe('standard');
  });

  /** The base has a large commit that touches a floor, and has moved on in one of its files. */
  function reverted(onBase = true) {
    const repo = leanRepo({ 'notes.js': lines(30) });
    repo.write({ ...manyFiles(20, 'src/auth'), 'notes.js': `${lines(30)}more\n` }).commit('Add sign-in');
    const commit = repo.git('rev-parse', 'HEAD');
    repo.write({ 'notes.js': `first\n${lines(30)}more\n` }).commit('Move on');
    // A copy of the same content, whose commit the base does not hold.
    const tip = onBase ? 'HEAD' : repo.git('commit-tree', '-p', 'main', '-m', 'Squashed', 'HEAD^{tree}');
    repo.git('branch', '-f', 'main', tip);
    repo.git('reset', '-q', '--hard', 'main');
    repo.git('revert', '--no-edit', commit);
    return repo;
  }

  test('may be an exact revert of a commit on the base', () => {
    const verdict = reverted().check();
    expect([verdict.mode.effective, failures(verdict), verdict.tasks[0].goal]).toEqual([
      'light',
      [],
      'Revert "Add sign-in"',
    ]);
  });

  test('is no revert with anything more, with anything less, or of a commit that the base lacks', () => {
    const repos = [reverted().write({ 'x.js': 'x\n' }), reverted().write(manyFiles(1, 'src/auth')), reverted(false)];
    expect(repos.map((repo) => repo.check().mode.effective)).toEqual(['standard', 'standard', 'standard']);
  });
});
