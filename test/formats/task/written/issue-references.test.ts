import { expect, test } from 'vitest';
import { issuesNamedIn } from '../../../../src/formats/task/written/issue-references.ts';

const named = (text: string) => issuesNamedIn(text).map(({ repository, number }) => `${repository ?? ''}#${number}`);

test.each([
  ['Fixes #12', ['#12']],
  ['This closes: GH-12, and RESOLVED #3. Fix #12.', ['#12', '#3']],
  ['- Fixes acme/demo#12\n- fixes ACME/demo#12', ['acme/demo#12']],
  ['**Closes** https://github.com/acme/demo/issues/12', ['acme/demo#12']],
  ['Task: #12, #13\r\nFixes #1', ['#12', '#13', '#1']],
  ['Task: `#12` covers AC-1', ['#12']],
  ['Fixes #12, #13', ['#12']],
])('%j names %j', (text, issues) => expect(named(text)).toEqual(issues));

test.each([
  ...['See #12', 'prefixes #12', 'Fixes #12a', 'Fixes #0', 'Task: T-1, like #12', 'Fixes `x` #12', '`Fixes #12`'],
  ...['> Fixes #12', '> a quote\nFixes #12', '<!-- Fixes #12 -->', '```\nFixes #12\n```'],
])('%j names no issue', (text) => expect(named(text)).toEqual([]));
