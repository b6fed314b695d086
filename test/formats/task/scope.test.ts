import { expect, test } from 'vitest';
import { causesOf, planOf } from './folder.ts';

function patternsIn(body: string) {
  const { scope, planProblems } = planOf(`## Files\n${body}`);
  expect(planProblems).toEqual([]);
  return [scope?.allow, scope?.deny].map((entries) => entries?.map(({ pattern }) => pattern) ?? []);
}

test.each([
  ['- `src/a.ts` (calls `lib/b.ts`)', ['src/a.ts']],
  [
    '- src/**/*.ts\n- **/__init__.py\n- docs/\n- Makefile\n- `**`',
    ['src/**/*.ts', '**/__init__.py', 'docs/', 'Makefile', '**'],
  ],
  ['- a/x.ts / a/y.ts\n  / a/z.ts（新規）, b.md', ['a/x.ts', 'a/y.ts', 'a/z.ts', 'b.md']],
  ['- bin/tool(cmd + help)\n- app/(shop)/[id]/page.tsx', ['bin/tool', 'app/(shop)/[id]/page.tsx']],
  ['- `t/{a.md, b/{c, d}.json}`\n- {src,test}/**', ['t/{a.md,b/{c,d}.json}', '{src,test}/**']],
  ['- **New:** `a.ts`\n- Update b.ts to call c.ts\n- **src/d.ts**: parser', ['a.ts', 'b.ts', 'src/d.ts']],
  [
    '- `docs/user guide.md`\n- docs/read me.md\n- docs/手引き.md',
    ['docs/user guide.md', 'docs/read me.md', 'docs/手引き.md'],
  ],
  ['- [src/a.ts](../../src/a.ts)\n- `src/b.ts:10-20`\n- old.ts → new.ts', ['src/a.ts', 'src/b.ts', 'old.ts', 'new.ts']],
  ['| 種別 | パス | 内容 |\n|-|-|-|\n| 新規 | a/b.md | see `c/d.md` |', ['a/b.md']],
  ['| What | Why |\n|-|-|\n| `a.ts`<br>`b.ts` | like `c.ts` |', ['a.ts', 'b.ts']],
  ['- src/a.ts (the API is unchanged)\n- src/b.ts — adds a read-only flag', ['src/a.ts', 'src/b.ts']],
  ['src/a.ts\nsrc/b.ts', ['src/a.ts', 'src/b.ts']],
  ['- whatever else turns up\n- None\n- {path}\n```\nsrc/x.ts\n```\n> src/y.ts', []],
])('%j allows %j', (body, allow) => {
  expect(patternsIn(body)).toEqual([allow, []]);
});

test.each([
  '- a.ts\n### Do not touch\n- b.ts',
  '### 触らない（理由あり）\n- b.ts\n### 更新\n- a.ts',
  '- a.ts\n\n**Read-only:**\n\n- b.ts',
  '- Do not change:\n  - b.ts\n- a.ts',
  '- a.ts\n- 参照のみ: b.ts',
  '- a.ts\n- b.ts (do not edit)',
  '- a.ts\n- `b.ts` は変更しない',
  '- a.ts\n\nDo not touch `b.ts`.',
  '- a.ts, except b.ts',
  '- a.ts (except `b.ts`)',
  '| Kind | File |\n|-|-|\n| edit | a.ts |\n| （編集不要） | b.ts |',
  '- a.ts\n## Files not to touch\n- b.ts',
  '- a.ts\n## Files (do not touch)\n- b.ts',
])('%j allows a.ts and denies b.ts', (body) => {
  expect(patternsIn(body)).toEqual([['a.ts'], ['b.ts']]);
});

test.each([
  ['- `../secret/**`', 'leaves the repository'],
  ['- src\\a.ts', 'backslash'],
  ['- `src/{a,b.ts`', 'unbalanced braces'],
  ['- `!src/a.ts`', 'negation'],
])('%j is a problem', (body, cause) => {
  expect(causesOf(planOf(`## Files\n${body}`))).toContain(cause);
});

test('a plan without a file list has no scope', () => {
  expect(planOf('## Goal\nChange `src/a.ts`.').scope).toBeNull();
});

const BANS = [
  'Files to avoid',
  'Protected files',
  'Frozen paths',
  'Protected config files',
  'Avoid these files',
  'Files you may not write',
  'Files outside this task',
  'Leave alone',
  'Read-only files',
  'Off limits',
  'Never modify',
  'Don’t touch',
  'Do NOT edit these files',
  'Files that must not change',
  'Files we will not modify',
  'Files not changed',
  'Files to leave alone',
  'Files to keep unchanged',
  'Unchanged files',
  'Excluded files',
  'Out-of-scope files',
  '変更禁止ファイル',
  '保護対象ファイル',
];

test.each(BANS)('%j forbids its paths, inside the file list or beside it', (title) => {
  for (const heading of [`### ${title}`, `## ${title}`, `**${title}:**`, `${title}:`]) {
    expect(patternsIn(`- a.ts\n\n${heading}\n\n- b.ts`)).toEqual([['a.ts'], ['b.ts']]);
  }
});

test.each([
  'Avoid',
  'Protected',
  'Locked',
  'Not in scope',
  'Not in this PR',
  'Do not delete',
  'Must stay the same',
  'Write-protected',
  'Keep as is',
  'Hands off',
  'No changes',
  '🚫 Legacy',
  '除外',
])('inside the file list, %j forbids', (title) => {
  for (const body of [`### ${title}\n- b.ts`, `- ${title}:\n  - b.ts`, `- ${title}: b.ts`]) {
    expect(patternsIn(`- a.ts\n${body}`)).toEqual([['a.ts'], ['b.ts']]);
  }
});

test.each(['- a.ts\n- b.ts (protected)', '| Edit | Do not touch |\n|-|-|\n| a.ts | b.ts |'])(
  '%j forbids b.ts',
  (body) => {
    expect(patternsIn(body)).toEqual([['a.ts'], ['b.ts']]);
  },
);

test.each([
  'Protected routes',
  'Lock files',
  'Read-only mode',
  'Avoid double charges',
  'Not found page',
  'Do not forget',
  'Not yet created',
  'Never-expiring tokens',
  'Parser (API unchanged)',
  '❌ Delete',
])('%j only names a group of files', (title) => expect(patternsIn(`### ${title}\n- a.ts`)).toEqual([['a.ts'], []]));
