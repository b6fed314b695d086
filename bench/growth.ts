import { runInNewContext } from 'node:vm';
import type { Family } from './growth/family.ts';
import { pairFamilies } from './growth/pairs.ts';
import { textFamilies } from './growth/texts.ts';
import { amount, table } from './support/figures.ts';
import { inScratchFolder } from './support/repository.ts';

const ROUNDS = 3;
const LONGEST_MS = 120_000;
/** Halfway between linear growth, which gives 4, and quadratic, which gives 16. */
const MOST_GROWTH = 8;
/** Below this, a ratio says more about the garbage collector than about the reader. */
const LEAST_MS = 20;

/** The least CPU time of a few runs. */
async function cpuMs({ prepare }: Family, size: number): Promise<number> {
  const work = await prepare(size);
  let least = Number.POSITIVE_INFINITY;
  for (let round = 0; round < ROUNDS; round += 1) {
    const start = process.cpuUsage();
    try {
      await runInNewContext('work()', { work }, { timeout: LONGEST_MS });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return Number.POSITIVE_INFINITY;
      throw error;
    }
    const { user, system } = process.cpuUsage(start);
    least = Math.min(least, (user + system) / 1000);
  }
  return least;
}

/** `only` picks families by name. */
export async function run(only: RegExp = /./): Promise<string> {
  const rows: string[][] = [];
  await inScratchFolder(async (folder) => {
    for (const family of [...textFamilies(folder), ...pairFamilies()].filter(({ name }) => only.test(name))) {
      const large = await cpuMs(family, family.size);
      const small = await cpuMs(family, family.size / 4);
      const growth = (large / small).toFixed(1);
      const isLinear = large < LEAST_MS || large / small <= MOST_GROWTH;
      const figures = [small, large].map((ms) => amount(ms, 'ms'));
      rows.push([family.name, amount(family.size), ...figures, isLinear ? growth : `**${growth}: missed**`]);
    }
  });
  return [
    `CPU time in one process, the least of ${ROUNDS} runs, on input built to be slow. Size is in characters or in ` +
      `items. Linear growth gives 4 and quadratic 16; over ${MOST_GROWTH} is a miss, from ${LEAST_MS} ms.`,
    table(['Input', 'Size', 'At a quarter', 'At that size', 'Growth'], rows),
  ].join('\n\n');
}
