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
