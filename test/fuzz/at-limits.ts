import { LIMITS } from '../../src/core/model/limits.ts';

export interface LimitCase {
  limit: number;
  /** A change that is valid but for holding this amount of what is limited. */
  change(amount: number): Record<string, string>;
  refusal: RegExp;
}

const [POLICY, TASK] = ['.github/warrant.yml', 'docs/working/T-1'];
const PLAN = 'Mode: standard\n\n## Goal\n\nTokens expire.\n\n## Acceptance Criteria\n\n- AC-1: It works.\n';
const FILES = `${PLAN}\n## Files\n\n`;
const DEEP = /nested more than 64 deep/;

export const times = (amount: number, make: (index: number) => string): string =>
  Array.from({ length: amount }, (_, index) => make(index)).join('');

/** Whole lines, then blanks up to the size. */
export function filled(bytes: number, start: string, line: (index: number) => string, end = ''): string {
  let text = start;
  for (let index = 0; text.length + line(index).length + end.length <= bytes; index += 1) text += line(index);
  return (text + end).padEnd(bytes);
}

const brackets = (depth: number): string => '['.repeat(depth) + ']'.repeat(depth);
const planWith = (text: string): Record<string, string> => ({ [`${TASK}/plan.md`]: text });

export const LIMIT_CASES: Record<string, LimitCase> = {
  'Bytes of the policy': {
    limit: LIMITS.policyBytes,
    change: (bytes) => ({
      [POLICY]: filled(bytes, 'floors:\n', (at) => `- { paths: [src/unit-${at}/], mode: light }\n`),
    }),
    refusal: /over the limit of 256 KiB/,
  },
  'Bytes of a task document': {
    limit: LIMITS.documentBytes,
    change: (bytes) =>
      planWith(
        filled(bytes, PLAN, (at) => `- AC-${at + 2}: A token of kind ${at} is refused once it is an hour old.\n`),
      ),
    refusal: /over the limit of 1 MiB/,
  },
  Tasks: {
    limit: LIMITS.tasks,
    change: (tasks) => Object.fromEntries(Array.from({ length: tasks }, (_, at) => [`${TASK}${at}/plan.md`, PLAN])),
    refusal: /over the limit of 50 tasks/,
  },
  'Nesting in YAML': {
    limit: LIMITS.nesting,
    change: (depth) => ({
      'openspec/changes/a/proposal.md': PLAN,
      'openspec/changes/a/.openspec.yaml': `a: ${brackets(depth - 1)}\n`,
    }),
    refusal: DEEP,
  },
  'Nesting in JSON': {
    limit: LIMITS.nesting,
    change: (depth) => ({
      ...planWith(PLAN),
      'src/a.ts': 'new\n',
      [`${TASK}/acceptance-result.json`]: `{"taskId":"T-1","acceptanceCriteria":[{"acId":"AC-1","decision":"PASS"}],"notes":${brackets(depth - 1)}}`,
    }),
    refusal: DEEP,
  },
  'Nesting in Markdown': {
    limit: LIMITS.nesting,
    change: (depth) => planWith(`${PLAN}\n## Notes\n\n${'- '.repeat(depth)}deep\n`),
    refusal: DEEP,
  },
  'YAML aliases': {
    limit: LIMITS.yamlAliases,
    change: (aliases) => ({ [POLICY]: `banned_words: [&a secret${', *a'.repeat(aliases)}]\n` }),
    refusal: /more than 100 aliases/,
  },
  'Paths in a file list': {
    limit: LIMITS.patterns,
    change: (paths) => planWith(FILES + times(paths, (at) => `- src/${at}.ts\n`)),
    refusal: /more than 10000 paths/,
  },
  'Globs in a file list': {
    limit: LIMITS.wildcardPatterns,
    change: (globs) => planWith(`${FILES}- src/*.{1..${globs - 800}}\n${times(4, (at) => `- ${at}/*.{1..200}\n`)}`),
    refusal: /more than 1000 globs/,
  },
  'Globs in the policy': {
    limit: LIMITS.wildcardPatterns,
    change: (globs) => ({ [POLICY]: `canonical:\n${times(globs, (at) => `- src/*.${at}\n`)}` }),
    refusal: /more than 1000 globs/,
  },
  'Globs of two tasks together': {
    limit: LIMITS.wildcardPatterns,
    change: (globs) => ({
      ...planWith(`${FILES}- src/*.ts\n`),
      [`${TASK}0/plan.md`]: FILES + times(globs - 1, (at) => `- src/*/${at}.ts\n`),
    }),
    refusal: /more than 1000 globs/,
  },
};

export const nestedReport = (depth: number): string =>
  `${'<testsuite>'.repeat(depth - 1)}<testcase name="T-1 AC-1"/>${'</testsuite>'.repeat(depth - 1)}`;
