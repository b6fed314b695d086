import { describe, expect, test } from 'vitest';
import { type StageOptions, stage } from '../bot/stage.ts';
import type { Files } from '../sandbox/index.ts';
import { cleanEnv } from '../support/repo.ts';
import { minified, noise, statements, submodule, utf16 } from '../support/sized.ts';
import { runCliSync } from '../support/warm-cli/index.ts';
import { cloneOf, verdictsOf } from './both.ts';

const SQL = statements(2000);
const BUNDLE = minified(4000);
const PARAGRAPH = `Teh start. ${'Some words, and then some more of them. '.repeat(60)}Teh end.\n`;
const DRAWING = `<svg><path d="${'M1 2L3 4'.repeat(9000)}"/></svg>`;
const embedded = (type: string, text: string) => `load("data:${type};base64,${btoa(text)}");\n`;
const LEAN = { '.github/warrant.yml': 'preset: lean\n' };
const moved = (from: string, to: string, content: Files[string]): Files => ({ [from]: null, [to]: content });
const staged = (base: Files, change: Files, more: StageOptions = {}) =>
  stage({ base: { 'README.md': 'Hello\n', ...base }, change, ...more });

describe('git and GitHub give the same size', () => {
  test.each<[string, Files, Files, string, number?]>([
    ['UTF-16', {}, { 'load.sql': utf16(SQL) }, 'high_risk', 2000],
    ['UTF-16, big-endian', {}, { 'load.sql': utf16(SQL).swap16() }, 'high_risk', 2000],
    ['UTF-16 with no mark', {}, { 'load.sql': Buffer.from(SQL, 'utf16le') }, 'high_risk', 2000],
    ['UTF-16 in Japanese', {}, { 'a.rc': utf16('設定を保存する\n'.repeat(400)) }, 'standard', 400],
    ['UTF-16 under a name for data', {}, { 'load.dat': utf16(SQL) }, 'high_risk', 2000],
    ['UTF-16 that is removed', { 'a.sql': utf16(SQL) }, { 'a.sql': null }, 'high_risk', 2000],
    [
      'two edits in UTF-16',
      { 'a.sql': utf16(SQL) },
      { 'a.sql': utf16(SQL.replace(', 1)', ', -1)').replace(', 1998)', ', -2)')) },
      'ultra_light',
      4,
    ],
    ['UTF-16 saved as UTF-8', { 'a.sql': utf16(SQL) }, { 'a.sql': SQL }, 'ultra_light', 0],
    [
      'UTF-16 that is moved and edited',
      { ...LEAN, 'a.sql': utf16(SQL) },
      moved('a.sql', 'b.sql', utf16(SQL + statements(400, 'new'))),
      'standard',
      400,
    ],
    ['UTF-16 that is only moved', { 'a.sql': utf16(SQL) }, moved('a.sql', 'b.sql', utf16(SQL)), 'ultra_light', 0],
    ['a NUL in a comment', {}, { 'a.sql': `-- \0\n${SQL}` }, 'high_risk', 2001],
    ['a script padded with noise', {}, { 'a.sh': Buffer.concat([noise(200_000), Buffer.from(SQL)]) }, 'high_risk'],
    [
      'UTF-16 in Russian with no mark',
      {},
      { 'a.rc': Buffer.from('Сохранить\n'.repeat(400), 'utf16le') },
      'standard',
      400,
    ],
    ['control characters in every line', {}, { 'a.js': 'run(); // \0\x01\x02\x03\n'.repeat(400) }, 'standard', 400],
    ['a compiled program', {}, { 'a.wasm': noise(300_000) }, 'high_risk'],
    ['a small binary file', {}, { 'a.sig': noise(400) }, 'ultra_light'],
    [
      'text between noise in a data file',
      {},
      { 'a.bin': Buffer.concat([noise(200_000), Buffer.from(SQL)]) },
      'high_risk',
    ],
    ['data renamed to a program', { 'a.bin': noise(300_000) }, moved('a.bin', 'a.so', noise(300_000)), 'high_risk'],
    ['a submodule named as a drawing', {}, { 'a.svg': submodule('1') }, 'standard', 500],
    ['a submodule named as an archive', {}, { 'a.zip': submodule('1') }, 'standard', 500],
    ['a submodule that becomes a file', { lib: submodule('1') }, { lib: utf16(SQL) }, 'high_risk', 2000],
    ['a link', {}, { a: { content: 'README.md', mode: '120000' } }, 'ultra_light', 1],
    ['`-diff`', { '.gitattributes': '*.sql -diff\n' }, { 'a.sql': SQL }, 'high_risk', 2000],
    [
      'one edit under `binary`',
      { '.gitattributes': '*.sql binary\n', 'a.sql': SQL },
      { 'a.sql': SQL.replace(', 7)', ', -7)') },
      'ultra_light',
      2,
    ],
    ['text named as a picture', { '.gitattributes': '*.png binary\n' }, { 'a.png': SQL }, 'high_risk', 2000],
    ['a minified file', {}, { 'app.js': BUNDLE }, 'high_risk'],
    ['a short minified file', {}, { 'app.min.js': minified(100) }, 'light'],
    ['a minified file that is built again', { 'a.js': minified(900) }, { 'a.js': minified(900, 'g') }, 'light'],
    ['a long line in ordinary code', { 'a.js': SQL }, { 'a.js': `${SQL}${minified(1000)}\n` }, 'standard'],
    ['lines that end in CR alone', {}, { 'a.sql': SQL.replaceAll('\n', '') }, 'standard'],
    ['one number in a minified file', { 'a.js': BUNDLE }, { 'a.js': BUNDLE.replace('*77}', '*78}') }, 'ultra_light', 2],
    ['a short line beside a long one', { 'a.js': `//1\n${BUNDLE}` }, { 'a.js': `//2\n${BUNDLE}` }, 'ultra_light', 2],
    [
      'two typos in a long paragraph',
      { 'a.md': PARAGRAPH },
      { 'a.md': PARAGRAPH.replaceAll('Teh', 'The') },
      'ultra_light',
      2,
    ],
    ['a new submodule', {}, { lib: submodule('1') }, 'standard', 500],
    ['an updated submodule', { lib: submodule('1') }, { lib: submodule('2') }, 'light', 100],
    ['a file that becomes a submodule', { lib: 'x\n' }, { lib: submodule('2') }, 'standard', 500],
    ['a removed submodule', { lib: submodule('1') }, { lib: null }, 'ultra_light', 1],
    ['text that reads like a submodule', {}, { a: `Subproject commit ${'1'.repeat(40)}\n` }, 'ultra_light', 1],
    ['a picture and a font', {}, { 'a.PNG': noise(300_000), 'a.woff2': noise(90_000, 'b') }, 'ultra_light', 0],
    ['stored data', { 'a.bin': noise(90_000) }, { 'a.bin': noise(300_000, 'b') }, 'ultra_light', 0],
    ['a drawing on one line', {}, { 'a.svg': DRAWING }, 'ultra_light', 1],
    [
      'an embedded font',
      {},
      { 'a.css': `a{src:url(data:font/woff2;base64,${noise(30_000).toString('base64')})}\n` },
      'ultra_light',
      1,
    ],
    ...['lottie', 'riv', 'heif', 'aseprite', 'pt', 'unheard-of'].map(
      (ending): [string, Files, Files, string, number] => [
        `a binary .${ending}`,
        {},
        { [`a.${ending}`]: noise(200_000) },
        'ultra_light',
        0,
      ],
    ),
    [
      'text in a binary of an unknown kind',
      {},
      { 'a.riv': Buffer.concat([noise(9000), Buffer.from(SQL)]) },
      'high_risk',
    ],
    ['a program of any name', {}, { 'a.riv': Buffer.concat([Buffer.from('\x7fELF'), noise(300_000)]) }, 'high_risk'],
    ['a binary with no ending', {}, { 'bin/tool': noise(300_000) }, 'high_risk'],
    ['a template renamed to code', { 'a.tmpl': SQL }, moved('a.tmpl', 'a.sql', SQL), 'ultra_light', 0],
    ['a script in a drawing', {}, { 'a.svg': `<svg><script>${BUNDLE}</script></svg>` }, 'high_risk'],
    ['a handler in a drawing', {}, { 'a.svg': `<svg onload="${BUNDLE}"/>` }, 'high_risk'],
    [
      'a line deep in the script of a drawing',
      { 'a.svg': `<svg><script>\n${SQL}</script></svg>` },
      { 'a.svg': `<svg><script>\n${SQL}${BUNDLE}\n</script></svg>` },
      'high_risk',
    ],
    ['a drawing that is drawn again', { 'a.svg': '<svg/>' }, { 'a.svg': DRAWING }, 'ultra_light', 2],
    ['code that is called a picture', {}, { 'a.js': embedded('image/png', BUNDLE) }, 'high_risk'],
    ['an embedded drawing', {}, { 'a.js': embedded('image/svg+xml', DRAWING) }, 'ultra_light', 1],
    [
      'an embedded drawing with a script',
      {},
      { 'a.js': embedded('image/svg+xml', `<svg><script>${BUNDLE}`) },
      'high_risk',
    ],
    ...['Cargo.Bazel.lock', 'requirements_lock.txt', 'conda-lock.yaml'].map(
      (name): [string, Files, Files, string, number] => [name, {}, { [name]: SQL }, 'ultra_light', 0],
    ),
    ["Gleam's lock file", { 'a/gleam.toml': '\n' }, { 'a/manifest.toml': SQL }, 'ultra_light', 0],
    ["a new Gleam project's lock file", {}, { 'gleam.toml': '\n', 'manifest.toml': SQL }, 'ultra_light', 1],
    ['another manifest.toml', { 'gleam.toml': '\n' }, { 'a/manifest.toml': SQL }, 'high_risk', 2000],
    ['a new file mode', { 'a.sh': SQL }, { 'a.sh': { content: SQL, mode: '100755' } }, 'ultra_light', 0],
    [
      'a built file that is marked',
      { '.gitattributes': '*.js linguist-generated\n' },
      { 'a.js': BUNDLE },
      'ultra_light',
    ],
    ['UTF-16 among the tests', {}, { 'test/a.sql': utf16(SQL) }, 'ultra_light', 0],
    ['a lock file renamed to code', { 'yarn.lock': SQL }, moved('yarn.lock', 'a.sql', SQL), 'high_risk', 2000],
    ['a test renamed to code', { ...LEAN, 'test/a.sql': SQL }, moved('test/a.sql', 'a.sql', SQL), 'high_risk', 2000],
    ['a picture renamed to code', { 'a.png': utf16(SQL) }, moved('a.png', 'a.sql', utf16(SQL)), 'high_risk', 2000],
    ['a page that leaves docs/', { 'docs/a.md': SQL }, moved('docs/a.md', 'a.md', SQL), 'ultra_light', 0],
    ['a file that GitHub does not count', {}, { 'a.txt': 'x\n'.repeat(20_001) }, 'high_risk', 20_001],
    [
      'an empty file beside a lock file that GitHub does not count',
      {},
      { 'yarn.lock': 'x\n'.repeat(20_001), '__init__.py': '', 'a.png': noise(100) },
      'ultra_light',
      0,
    ],
  ])('to %s', async (_, base, change, mode, lines) => {
    const [ofApi, ofGit] = await verdictsOf(await staged(base, change));
    expect(ofApi).toMatchObject({ mode: { effective: mode }, size: lines === undefined ? {} : { lines } });
    expect([ofGit?.mode.effective, ofGit?.size]).toEqual([mode, ofApi?.size]);
  });

  test('when the base has edited the file since', async () => {
    const pr = await staged({ 'a.sql': utf16(SQL) }, { 'a.sql': utf16(`${SQL}-- end\n`) });
    pr.moveBase({ 'a.sql': utf16(statements(500, 'base') + SQL) });
    expect((await verdictsOf(pr)).map((verdict) => verdict?.size.lines)).toEqual([1, 1]);
  });
});

test('the reason for the mode names the file whose lines the diff does not show', async () => {
  const { verdict } = await (await staged({}, { lib: submodule('1'), 'a.js': 'a();\n' })).judge();
  expect(verdict?.mode.reasons).toEqual([
    '501 lines changed; light allows 300 (lib counts for 500 lines, as a submodule)',
  ]);
});

test('replay weighs a merged change in the same way', async () => {
  const pr = await staged({}, {});
  for (const change of [{ 'a.sql': utf16(SQL) }, { 'a.js': minified(100) }, { lib: submodule('1') }] as Files[])
    pr.moveBase(change);
  const { stdout } = runCliSync(['replay', '--last', '3', '--format', 'json'], { cwd: cloneOf(pr), env: cleanEnv });
  expect(JSON.parse(stdout).changes.map(({ mode }: any) => mode)).toEqual(['standard', 'light', 'high_risk']);
});

test('files that are too many to read count by their bytes', async () => {
  const change = Object.fromEntries(Array.from({ length: 101 }, (_, at) => [`${at}.bin`, noise(7999, `${at}`)]));
  const policy = { modes: { ultra_light: { max_files: null } } };
  const verdicts = await verdictsOf(await staged({}, change, { policy }));
  expect(verdicts.map((verdict) => verdict?.size.lines)).toEqual([100, 100]);
});

test.each<[string, Files]>([
  ['a picture', { 'a.png': noise(5000) }],
  ['an empty file', { '__init__.py': '' }],
  ['a moved file', moved('a.sh', 'bin/a.sh', SQL)],
  ['a new file mode', { 'a.sh': { content: SQL, mode: '100755' } }],
  ['a long line', { 'a.js': minified(100) }],
  ['a new submodule', { lib: submodule('1') }],
  ['UTF-16 among many files', Object.fromEntries([...'abcdefghijklmnop'].map((name) => [name, utf16(name)]))],
])('%s costs no more requests than a typo', async (_, change) => {
  const costOf = async (files: Files) => {
    const pr = await staged({ 'a.sh': SQL }, files);
    await pr.judge();
    return pr.github.requests.length;
  };
  expect(await costOf(change)).toBe(await costOf({ 'README.md': 'Hallo\n' }));
});

test('a file that cannot be read is not taken for a small one', async () => {
  const pr = await staged({}, { 'a.sql': utf16(SQL) });
  await pr.approve();
  pr.github.faults.add({ path: '/git/blobs' }, { status: 403 });
  expect((await pr.judge()).state).toBe('failure');
});

test('a listed file that its folder does not show is read by its id', async () => {
  const pr = await staged({}, { 'a.sql': utf16(SQL) });
  pr.github.faults.add({ path: '/files' }, { rewrite: ([file]: any) => [{ ...file, filename: '\ufffd.sql' }] });
  expect((await pr.judge()).verdict?.size.lines).toBe(2000);
});

describe('a list of files that disagrees with their number', () => {
  const base = { 'old.sql': SQL, 'gone.txt': 'a\nb\n', 'run.sh': 'run\n', 'edit.txt': 'a\nb\nc\n' };
  const change: Files = {
    ...moved('old.sql', 'new.sql', SQL),
    'gone.txt': null,
    'run.sh': { content: 'run\n', mode: '100755' },
    'edit.txt': 'a\nB\nc\n',
    'src/big.sql': statements(400, 'big'),
  };

  test.each([
    [{ miscountedFiles: 1 }],
    [{ miscountedFiles: -5 }],
    [{ miscountedFiles: 4000 }],
    [{ unlistedFiles: ['src/big.sql'] }],
    [{ unlistedFiles: Object.keys(change) }],
  ])('gives the size and the digest that git gives, with %j', async (quirks) => {
    const pr = await staged(base, change);
    pr.moveBase({ 'meanwhile.txt': SQL });
    Object.assign(pr.github.quirks, quirks);
    const [ofApi, ofGit] = await verdictsOf(pr);
    expect([ofApi?.size, ofApi?.change_digest]).toEqual([{ files: 5, lines: 404 }, ofGit?.change_digest]);
  });

  test('leaves out a listed file that the trees do not bear out', async () => {
    const pr = await staged({}, { 'a.txt': 'a\n' });
    const stale = (files: any) => [...files, { ...files[0], filename: 'db/migrations/1.sql' }];
    pr.github.faults.add({ path: '/files' }, { rewrite: stale });
    expect((await pr.judge()).verdict?.size).toEqual({ files: 1, lines: 1 });
  });
});
