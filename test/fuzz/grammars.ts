import fc from 'fast-check';
import { joined, wordsOr } from './mutations.ts';

export const glob = joined(
  wordsOr(
    ...['src', 'a', '/', '/', '*', '**', '?', '.ts', '[a-c]', '[!a]', '[[:alpha:]]', '[', ']', '[]', '-', '(a|b)'],
    ...['{a,b}', '{,}', '{', '}', ',', '{1..20}', '{a..z}', '{1..999999999}', '{{a,b},{c,{d,e}}}', '{a,b}'.repeat(8)],
  ),
  8,
);

export const criterionList = joined(
  wordsOr('AC-1', 'AC2', 'ac-03', 'FR-001', '1.1', 'Expiry', '..', '〜', ', ', ' and ', '/', '-', '9', ' to '),
  6,
);

export const taskLine = fc
  .tuple(
    wordsOr('Task: ', 'task:', '- Task: ', '**Tasks**: ', 'Ｔａｓｋ：'),
    joined(wordsOr('T-1', '`T-1`', 'docs/working/T-1', 'specs/T-1/', '../T-1', 'T-2', '.'), 2, ', '),
    fc.option(criterionList),
  )
  .map(([label, names, covers]) => `${label}${names}${covers === null ? '' : ` covers ${covers}`}`);

const TITLES = [
  ...['Goal', 'Mode', 'Acceptance Criteria', '受入基準', 'Files', 'Do not touch', 'Risks', 'Results', 'Known issues'],
  ...['Requirement 1', 'Requirement: Expiry', 'Expected Behavior', 'Why', 'Verdict', 'C-2', 'V-3', 'TC-1', 'AC-1'],
];

const inline = joined(
  fc.oneof(
    { weight: 1, arbitrary: glob.map((each) => `\`${each}\``) },
    { weight: 1, arbitrary: criterionList },
    {
      weight: 5,
      arbitrary: wordsOr(
        ...[
          'AC-1:',
          'AC-2:',
          '**FR-001**:',
          'TC-1',
          'TC-9..2',
          'T1/2',
          '2.1',
          'Mode:',
          'light',
          'critical',
          '→',
          'Verdict:',
        ],
        ...['PASS', 'FAIL', '合格', 'TBD', '{goal}', 'a token expires', '(manual)', '(test: `a`)', 'src/token.ts'],
        ...['except', 'do not touch', 'WHEN', 'SHALL', '[NEEDS CLARIFICATION]', '[a](b)', '<b>', '<!-- x -->'],
      ),
    },
  ),
  4,
  ' ',
);

const prefixed = (prefixes: string[], rest: fc.Arbitrary<string>) =>
  fc.tuple(fc.constantFrom(...prefixes), rest).map((parts) => parts.join(''));

const table = fc
  .tuple(
    fc.array(fc.constantFrom('AC', 'Result', 'File', '判定', 'Case', ''), { minLength: 1, maxLength: 3 }),
    joined(
      joined(inline, 3, ' | ').map((row) => `| ${row} |`),
      3,
      '\n',
    ),
  )
  .map(([header, rows]) => `| ${header.join(' | ')} |\n|${'---|'.repeat(header.length)}\n${rows}`);

const list = joined(prefixed(['- ', '- ', '  - ', '1. ', '- [x] ', '・', '> ', '    ', ''], inline), 4, '\n');

export const markdown = joined(
  fc
    .tuple(
      prefixed(['# ', '## ', '## ', '### ', '＃＃　', ''], fc.constantFrom(...TITLES)),
      fc.oneof(list, list, table),
    )
    .map((parts) => parts.join('\n\n')),
  4,
  '\n\n',
);

export const commandLine = fc
  .tuple(
    wordsOr('/warrant', '/warrant', '/Warrant', '／ｗａｒｒａｎｔ'),
    wordsOr('approve', 'revoke', 'hold', 'unhold', 'mode', 'waive', 'emergency', 'explain', 'aprove'),
    joined(wordsOr('', 'plan', 'light', 'critical', 'scope', 'C-3', 'c'.repeat(12), 'it is urgent'), 3, ' '),
  )
  .map((words) => words.join(' '));
