import { expect, onTestFinished, test } from 'vitest';
import { sandboxSeries } from '../sandbox/in-process.ts';
import { randomHistories, withReviewersPushing } from './histories.ts';
import { explain, faultIn, noFigures } from './play.ts';

const COUNT = 100;
const WITH_CONTRIBUTORS = 20;

test('random histories merge exactly when an independent model says so', { timeout: 600_000 }, async () => {
  const [series, figures] = [sandboxSeries(), noFigures()];
  onTestFinished(series.close);
  for (const history of [
    ...randomHistories(1, COUNT),
    ...withReviewersPushing(randomHistories(2, WITH_CONTRIBUTORS)),
  ]) {
    const fault = await faultIn(series, history, figures);
    expect(fault && (await explain(series, history, fault))).toBeUndefined();
  }
  const { mergesTried, mergesAllowed } = figures;
  expect(Math.min(mergesAllowed, mergesTried - mergesAllowed)).toBeGreaterThan(COUNT);
});
