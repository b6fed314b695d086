import { expect, test } from 'vitest';
import { withReportData } from '../../src/bot/report-data.ts';
import type { Verdict } from '../../src/core/model/verdict.ts';
import { stage } from './stage.ts';

test('beside the longest report, the waivers that do not fit are counted, and an emergency is kept', async () => {
  const verdict = (await (await stage()).judge()).verdict as Verdict;
  const waiver = { kind: 'waive', target: 'plan', by: 'a', at: '', reason: '理'.repeat(500) } as const;
  const waivers = [...Array(40).fill(waiver), { ...waiver, kind: 'emergency' }];
  const comment = withReportData('x'.repeat(63_900), { ...verdict, waivers }, []);
  const data = JSON.parse(comment.slice(comment.indexOf('{'), comment.indexOf(' -->')));
  expect(comment.length).toBeLessThan(65_500);
  expect(data).toMatchObject({ waivers: [{ kind: 'emergency', reason: `${'理'.repeat(199)}…` }], omitted: 40 });
});
