import { expect, test } from 'vitest';
import { coverageIn, fixture } from '../test-reports/saved.ts';

test.each([
  ['lcov.info', { 'calc.js': '2 !3 5 7' }],
  ['istanbul.xml', { 'calc.js': '1 2 !3 5 7' }],
  ['coverage-py.xml', { 'calc.py': '1 2 !3 4', 'test_good.py': '1 2 3 4 5', 'test_missing.py': '1 !2 !3' }],
  ['go.out', { 'example.com/demo/calc/calc.go': '3-4 !4-6 7' }],
])('reads %s as the real tool writes it', async (name, lines) => {
  expect(await coverageIn(fixture(`coverage/${name}`))).toEqual(lines);
});

test.each([
  ['SF:a.c\nDA:1,-1\nDA:2,1e+21\nDA:3,1,checksum\nend_of_record', { 'a.c': '!1 2 3' }],
  ['mode: set\na.go:1.1,2.2 0 0\nmode: set\nb.go:1.1,1.9 1 1', { 'a.go': '', 'b.go': '1' }],
  ['', {}],
])('reads %j', async (text, lines) => expect(await coverageIn(text)).toEqual(lines));

test.each([
  ['SF:a.js\nDA:1,1\n', 'report:2: The report is cut short'],
  ['SF:a.js\nSF:b.js\nend_of_record', 'report:2: The report is cut short'],
  ['SF:a.js\nDA:1\nend_of_record', 'report:2: This is not a line and its count'],
  ['TN:\nDA:1,1\nend_of_record', 'belongs to no source file'],
  ['mode: set\na.go:1.1,2.2 1', "report:2: This is not a whole block of Go's profile"],
  ['<coverage><class filename="a"><line number="1"/></class></coverage>', 'lacks its file, its number or its hits'],
  ['<coverage><packages>', 'The report is cut short'],
  ['<coverage generated="1"><project name="a"/></coverage>', "This is Clover's XML"],
  ['<report name="a"/>', "This is JaCoCo's XML"],
  ['{"a.js": {"statementMap": {}}}', 'Add the coverage reporter `lcov`'],
  ['100%', "This is not LCOV, Cobertura or Go's profile"],
])('refuses %j', (text, message) => expect(coverageIn(text)).rejects.toThrow(message));
