// npm run bench:load [-- --deliveries N --pulls N --per-second N --seed N]
import { availableParallelism, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { runLoad } from './load/run.ts';
import { percentile } from './support/measure.ts';

const { values } = parseArgs({
  options: {
    deliveries: { type: 'string', default: '10000' },
    pulls: { type: 'string', default: '500' },
    'per-second': { type: 'string', default: '20' },
    seed: { type: 'string', default: '1' },
  },
});
const plan = {
  deliveries: Number(values.deliveries),
  pulls: Number(values.pulls),
  perSecond: Number(values['per-second']),
  seed: Number(values.seed),
};
if (!Object.values(plan).every((value) => Number.isInteger(value) && value > 0) || plan.deliveries < plan.pulls * 5) {
  console.error('Give whole numbers above 0, and at least five deliveries for each pull request.');
  process.exit(2);
}

const { faults, secondsToVerdict, peakMib, seconds, counts } = await runLoad(plan);
const [median, p99] = [0.5, 0.99].map((share) => percentile(secondsToVerdict, share).toFixed(2));
console.log(`| Load run, seed ${plan.seed} | |
|---|---|
| Deliveries | ${counts.sent} over ${plan.pulls} pull requests at ${plan.perSecond} a second; ${counts.repeated} repeated, ${counts.refused} failed |
| API requests | ${counts.requests}, of which ${counts.faulted} failed, timed out or were rate-limited |
| Settled after | ${seconds.toFixed(0)} s |
| Time to verdict | median ${median} s, 99th percentile ${p99} s, over ${secondsToVerdict.length} deliveries |
| Peak memory | ${peakMib.app.toFixed(0)} MiB an instance, ${peakMib.redis.toFixed(0)} MiB Valkey |
| Passes published | ${counts.passes} |
| Lost deliveries, and wrong verdicts, reports or passes | ${faults.length} |
| Machine | ${availableParallelism()} cores, load average ${loadavg()[1]?.toFixed(1)}, Node ${process.versions.node} |`);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
