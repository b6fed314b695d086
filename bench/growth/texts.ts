// One text that grows.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commandsIn } from '../../src/core/approvals/commands.ts';
import { globMatcher } from '../../src/core/text/glob.ts';
import { parsePolicy } from '../../src/formats/policy/read.ts';
import { parseContract } from '../../src/formats/task/contract/read-contract.ts';
import { proofCollector } from '../../src/formats/test-names/tally.ts';
import { readJunit } from '../../src/formats/test-reports/junit.ts';
import { taskLinesIn } from '../../src/sources/snapshot/task-lines.ts';
import { readComment } from '../../src/trust/signing/command-format.ts';
import { planOf, taskOf, withPlan } from '../../test/formats/task/folder.ts';
import { filled } from '../../test/fuzz/at-limits.ts';
import { contractText } from '../../test/support/facts.ts';
import { type Family, family } from './family.ts';

type Shape = [start: string, unit: string | ((index: number) => string), end?: string];

const [COMMENT, LARGE] = [65_536, 262_144];
const MARKS = '\u0323\u0301';

function shapes(reader: string, size: number, read: (text: string) => unknown, all: Record<string, Shape>): Family[] {
  return Object.entries(all).map(([name, [start, unit, end]]) => {
    const build = (length: number): string =>
      filled(length, start, typeof unit === 'string' ? (): string => unit : unit, end);
    return family(`${reader}: ${name}`, size, build, read);
  });
}

function junitFamilies(folder: string): Family[] {
  const criteria = planOf('## Acceptance Criteria\n- AC-1: a (test: `a`)').criteria;
  const read = (text: string): Promise<void> => {
    writeFileSync(join(folder, 'a.xml'), text);
    return readJunit(join(folder, 'a.xml'), 'a.xml', proofCollector('T-1', criteria).add);
  };
  return shapes('JUnit', 2 * LARGE, read, {
    tests: ['<testsuite>', '<testcase name="T-1 AC-1"/>', '</testsuite>'],
    attributes: ['<testsuite', (at): string => ` a${at}=""`, '/>'],
    'colour codes': ['<testsuite>', '\u001b[31m', '</testsuite>'],
    'dotted classes': ['<testsuite>', `<testcase classname="${'a.'.repeat(500)}" name="a"/>`, '</testsuite>'],
  });
}

export function textFamilies(folder: string): Family[] {
  const [beforeRule, afterRule] = contractText().split('change **') as [string, string];
  const result = '{"inferences":[],"obstructions":[]';
  return [
    ...shapes('Comment', COMMENT, commandsIn, {
      'interrupted quotes': ['/warrant hold\n\n', '> # a\nb\n'],
      'nested lazy quotes': [`/warrant hold\n\n${'>'.repeat(90)} a\n`, 'b\n'],
      'open links and tags': ['/warrant hold ', '[a](<a b="<!--'],
      'open references': ['/warrant hold\n\n', '[a]: b "\n'],
      'combining marks': ['/warrant hold ', MARKS],
    }),
    ...shapes('Signed comment', COMMENT, readComment, { fences: ['', '```warrant-signature\n'] }),
    ...shapes('Commit message', LARGE, taskLinesIn, {
      'interrupted quotes': ['Task: a\n\n', '> # a\nb\n'],
      'Task lines': ['', 'Task: a, b covers AC-1\n'],
    }),
    ...shapes('Plan', LARGE, planOf, {
      'interrupted quotes': ['', '> # a\nb\n'],
      'open code and comments': ['## Acceptance Criteria\n- AC-1: ', '``a<!--(test: `'],
      criteria: ['## Acceptance Criteria\n', (at): string => `- a token of kind ${at} expires\n`],
      'brace lists': ['## Files\n', `- \`src/${'{a,b}'.repeat(8)}\`\n`],
      'one long entry': ['## Files\n- ', 'a/{(*.'],
    }),
    ...shapes('OpenSpec', LARGE, (text) => taskOf({ 'specs/a/spec.md': text }, 'openspec/changes/a'), {
      'combining marks': ['### Requirement: a', MARKS],
    }),
    ...shapes('Review', LARGE, (text) => withPlan({ 'review-self.md': text }), {
      verdicts: ['', 'Verdict: FAIL → PASS\n'],
    }),
    ...shapes('Policy', LARGE, (text) => parsePolicy('a.yml', text), {
      faults: ['brains: [a', ',', ']'],
      'unknown keys': ['', (at): string => `a${at}: b\n`],
      'wrong values': ['floors:\n', '- {}\n'],
      'anchors and 100 aliases': ['brains: [', '&a a, ', `${'*a, '.repeat(100)}]`],
      'brace lists': ['canonical:\n', `- a${'{a,b}'.repeat(8)}\n`],
      'routes to unknown Maids': [
        'maid_registry: {a: {kind: script}}\nintent_maid_routes:\n',
        (at): string => `  a${at}: {maids: [b]}\n`,
      ],
    }),
    ...shapes('Contract', LARGE, (text) => parseContract('a.yml', text), {
      operations: [`${beforeRule}change a/b\n`, (at): string => `      - modify src/${at}.ts\n`, afterRule],
      'wrong operations': [`${beforeRule}change a/b\n`, '      - {}\n', afterRule],
      'open braces': [`${beforeRule}change `, 'a{`"', afterRule],
    }),
    ...shapes('JSON', LARGE, (text) => withPlan({ 'result.json': text }), {
      'keys before 1,000 sources': [
        result,
        (at): string => `,\n"a${at}":0`,
        `,"relied_on":["a"${',"a"'.repeat(999)}]}`,
      ],
    }),
    ...shapes('JSON', LARGE, (text) => withPlan({ 'evidence/run.json': text }), {
      'wrong values': ['{"steps":[', '{},', '{}]}'],
    }),
    ...shapes('Glob', 4 * LARGE, globMatcher(['*aa*aa*b', '**/a/**/a/*/b']), {
      'three stars on a long name': ['', 'a'],
      'a deep path': ['', 'a/', 'b/c'],
    }),
    ...junitFamilies(folder),
  ];
}
