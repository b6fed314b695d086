import { expect, test } from 'vitest';
import { nameContext } from '../../src/evidence/name-context.ts';
import { openRepository } from '../../src/sources/git/repository.ts';
import { planOf } from '../formats/task/folder.ts';
import { Repo } from '../support/repo.ts';

test('a named title is found with its source, whatever git grep is set to print', async () => {
  const repo = new Repo().write({
    'test/é_test.dart': "test('refuses old', () {});\n",
    'token_test.go': 'It("never refuses old", func() {})\n',
  });
  for (const key of ['grep.lineNumber', 'grep.column']) repo.git('config', key, 'true');
  const task = planOf('## Acceptance Criteria\n- AC-1: refused (test: `refuses old`)\n');
  const { titles } = await nameContext(await openRepository(repo.dir), task);
  expect(titles).toEqual([{ title: 'refuses old', file: 'test/é_test.dart' }]);
});
