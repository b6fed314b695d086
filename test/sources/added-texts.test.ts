import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { LIMITS } from '../../src/core/model/limits.ts';
import { stage } from '../bot/stage.ts';
import type { Files } from '../sandbox/index.ts';
import { noise, statements, utf16 } from '../support/sized.ts';
import { verdictsOf } from './both.ts';

const DROP = 'DROP TABLE users;\r\n';
const ROWS = statements(20);
const policy = parse('rules: [{ name: drop, when: { paths: db, adds: drop table }, then: { approvals: 2 } }]');
const ADDED = [['it changes db/a.sql', 'it adds `drop table` to db/a.sql']];
const reasonsOf = (verdict: any) => verdict.rules?.map(({ reasons }: any) => reasons);

const CHANGES: [string, boolean, Files, Files][] = [
  ['a new file', true, {}, { 'db/a.sql': DROP }],
  ['a last line with no end', true, { 'db/a.sql': ROWS }, { 'db/a.sql': `${ROWS}DROP TABLE` }],
  ['a line that looks like a header', true, { 'db/a.sql': ROWS }, { 'db/a.sql': `${ROWS}++ ${DROP}` }],
  ['a moved line', true, { 'db/a.sql': DROP + ROWS }, { 'db/a.sql': ROWS + DROP }],
  ['a second copy', true, { 'db/a.sql': DROP + ROWS }, { 'db/a.sql': DROP + ROWS + DROP }],
  ['UTF-16', true, { 'db/a.sql': utf16(ROWS) }, { 'db/a.sql': utf16(ROWS + DROP) }],
  ['a file made binary', true, {}, { 'db/a.sql': Buffer.concat([noise(4000), Buffer.from(`\n${DROP}`)]) }],
  ['an edit beside the text', false, { 'db/a.sql': DROP + ROWS }, { 'db/a.sql': `${DROP}-- x\r\n${ROWS}-- y\r\n` }],
  ['its removal', false, { 'db/a.sql': ROWS + DROP }, { 'db/a.sql': `${ROWS}-- gone\r\n` }],
  ['a move within the paths', false, { 'db/b.sql': DROP }, { 'db/b.sql': null, 'db/a.sql': DROP }],
  ['a move into the paths', true, { 'a.txt': DROP }, { 'a.txt': null, 'db/a.sql': DROP }],
];

test.each(CHANGES)(
  '%s adds the text: %s, by git and by GitHub, with and without a patch',
  async (_, adds, base, change) => {
    const pr = await stage({ policy, base, change });
    const verdicts = await verdictsOf(pr);
    pr.github.quirks.countedLines = 0;
    verdicts.push((await pr.judge()).verdict as never);
    expect(verdicts.map(reasonsOf)).toEqual(Array(3).fill(adds ? ADDED : undefined));
  },
);

test('a patch that is cut short is not trusted', async () => {
  const pr = await stage({ policy, change: { 'db/a.sql': ROWS + DROP } });
  const cut = (files: any[]) => files.map((file) => ({ ...file, patch: file.patch.slice(0, 200) }));
  pr.github.faults.add({ path: '/files', times: 9 }, { rewrite: cut });
  expect(reasonsOf((await pr.judge()).verdict)).toEqual(ADDED);
});

test('a file too large to read is taken to add the text, unless it is a picture', async () => {
  const huge = Buffer.alloc(LIMITS.comparedBytes + 1);
  const pr = await stage({ policy, change: { 'db/a.bin': huge, 'db/a.png': huge } });
  expect(reasonsOf((await pr.judge()).verdict)[0][1]).toBe('what it adds to db/a.bin is too much to read');
});

test('a picture that is renamed to code adds all that it holds', async () => {
  const hidden = Buffer.from(`\0\n${DROP}`);
  const pr = await stage({ policy, base: { 'db/a.png': hidden }, change: { 'db/a.png': null, 'db/a.sql': hidden } });
  expect(reasonsOf((await pr.judge()).verdict)[0][1]).toBe(ADDED[0]?.[1]);
});
