import { afterEach, describe, expect, test } from 'vitest';
import type { Files } from '../sandbox/index.ts';
import { minified, noise, statements, submodule, utf16 } from '../support/sized.ts';
import { SHELLS, sharedSandbox } from './built.ts';

describe.each(SHELLS)('size, with the built %s', (shell) => {
  const { open, sandbox } = sharedSandbox(shell);
  afterEach(
    () => void Object.assign(sandbox().quirks, { miscountedFiles: 0, unlistedFiles: [], treeEntries: 100_000 }),
  );

  async function approved(change: Files, quirks: object = {}) {
    const pr = await open({ change });
    Object.assign(pr.github.quirks, quirks);
    await pr.approve();
    return { state: await pr.state(), report: pr.reports()[0]?.body ?? '' };
  }

  test.each<[string, Files, string]>([
    ['2,000 lines of UTF-16', { 'db/load.sql': utf16(statements(2000)) }, 'high_risk'],
    ['a minified file', { 'web/app.js': minified(4000) }, 'high_risk'],
    ['a new submodule', { 'libs/parser': submodule('1') }, 'standard'],
  ])('an approval alone does not clear %s', async (_, change, mode) => {
    const { state, report } = await approved(change);
    expect(state).toBe('failure');
    expect(report.replaceAll('\\', '')).toContain(`Mode: ${mode}`);
  });

  test('it clears a typo fix with a large picture', async () => {
    expect((await approved({ 'README.md': 'One project.\n', 'logo.png': noise(400_000) })).state).toBe('success');
  });

  test('a number of files that stays wrong does not keep a small change from passing', async () => {
    expect((await approved({ 'a.txt': 'a\n' }, { miscountedFiles: 2 })).state).toBe('success');
  });

  test('a large file that the list leaves out is found in the trees', async () => {
    const { state, report } = await approved(
      { 'b.txt': 'b\n', 'b.sql': statements(400) },
      { unlistedFiles: ['b.sql'] },
    );
    expect(state).toBe('failure');
    expect(report).toContain('Mode: standard');
  });

  test('a repository that is too large to list whole gets its verdict from the trees too', async () => {
    expect((await approved({ 'c.txt': 'c\n' }, { miscountedFiles: 1, treeEntries: 1 })).state).toBe('success');
  });
});
