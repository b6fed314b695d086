import { expect, test } from 'vitest';
import { parsePolicy } from '../../../src/formats/policy/read.ts';

const policy = (when: string, then: string, name = 'second') =>
  `rules:\n  - { name: first, when: { agent: true }, then: { note: x } }\n  - name: ${name}\n    when: ${when}\n    then: ${then}\n`;
const [WHEN, THEN] = ['{ paths: src }', '{ approvals: 2 }'];

test.each([
  [policy(WHEN, THEN, 'First'), 3, 'the name of an earlier rule', 'Rename'],
  [policy('{}', THEN), 4, 'an empty `when`', 'paths: "**"'],
  [policy('', THEN), 4, '`rules[1].when` is null', 'Correct'],
  [policy(WHEN, '{}'), 5, 'an empty `then`', '`mode`'],
  [policy('{ paths: [] }', THEN), 4, 'fewer than 1', 'Correct'],
  [policy('{ paths: "src/{a" }', THEN), 4, 'unbalanced braces', 'Correct the glob'],
  [policy('{ paths: [src, "!src/a"] }', THEN), 4, 'negation', 'Correct the glob'],
  [policy('{ labels: "!safe" }', THEN), 4, 'negation', 'Write a name'],
  [policy('{ base: "*a*a*a*a" }', THEN), 4, 'stars', 'Write a name'],
  [policy('{ authors: "@acme/core" }', THEN), 4, 'a team or a role', 'List the logins'],
  [policy('{ title: " " }', THEN), 4, 'is blank', 'Write the text'],
  [policy('{ adds: "a\\nb" }', THEN), 4, 'a line break', 'each line'],
  [policy('{ label: x }', THEN), 4, 'Unknown key', '`labels`'],
  [policy(WHEN, '{ checks: Warrant }'), 5, 'wait for itself', 'Remove'],
  [policy(WHEN, '{ checks: [a, { name: warrant@release }] }'), 5, 'wait for itself', 'Remove'],
  [policy(WHEN, '{ approvals: 0 }'), 5, '>= 1', 'Correct'],
  [policy(WHEN, '{ brains: acme/core }'), 5, 'the wrong form', '@org/team'],
  [policy(WHEN, '{ mode: high }'), 5, 'must be', 'if you meant'],
])('a bad rule is refused with its line, cause and fix (%#)', (text, line, cause, fix) => {
  expect(parsePolicy('p.yml', text)).toEqual({
    ok: false,
    problems: [{ path: 'p.yml', line, cause: expect.stringContaining(cause), fix: expect.stringContaining(fix) }],
  });
});
