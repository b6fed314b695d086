// The long mode, `npm run histories`. WARRANT_HISTORIES says how many to play, and WARRANT_SEED which.
import { sandboxSeries } from '../../sandbox/in-process.ts';
import { randomHistories } from './histories.ts';
import { explain, faultIn, noFigures } from './play.ts';

const MOST_EXPLAINED = 10;
const PROGRESS_EVERY = 1000;

function wholeNumber(name: string, usual: number): number {
  const text = process.env[name] || String(usual);
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  console.error(`${name} is "${text}". Set it to a whole number above 0, such as ${usual}.`);
  process.exit(2);
}

const [count, seed] = [wholeNumber('WARRANT_HISTORIES', 20_000), wholeNumber('WARRANT_SEED', 1)];
const [series, figures] = [sandboxSeries(), noFigures()];
const faults = { 'wrong pass': 0, 'wrong block': 0, other: 0 };
let failed = 0;

for (const [index, history] of randomHistories(seed, count).entries()) {
  const fault = await faultIn(series, history, figures);
  if (fault) faults[fault.kind]++;
  if (fault && ++failed <= MOST_EXPLAINED)
    console.error(`History ${index + 1}, ${await explain(series, history, fault)}`);
  if ((index + 1) % PROGRESS_EVERY === 0) console.error(`${index + 1} histories played, ${failed} with a fault`);
}
series.close();

const { user, system } = process.cpuUsage();
console.log(`seed              ${seed}
histories         ${count}
steps             ${figures.steps}
merges tried      ${figures.mergesTried} (${figures.triedEarly} before the gate had caught up)
merges allowed    ${figures.mergesAllowed} (${figures.allowedEarly} before the gate had caught up)
results compared  ${figures.resultsCompared} (on bases that require none)
wrong passes      ${faults['wrong pass']}
wrong blocks      ${faults['wrong block']}
other faults      ${faults.other}
seconds           ${Math.round(process.uptime())} (${Math.round((user + system) / 1e6)} of processor time, without git's)`);
process.exitCode = failed > 0 ? 1 : 0;
