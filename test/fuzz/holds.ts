import fc from 'fast-check';
import { expect } from 'vitest';
import type { Parsed, Problem } from '../../src/core/model/problem.ts';

const { FUZZ_RUNS, FUZZ_SEED = '1' } = process.env;

/** A few runs on a fixed seed, unless FUZZ_RUNS and FUZZ_SEED say otherwise. A failure prints its seed. */
export async function holds<T>(quickRuns: number, inputs: fc.Arbitrary<T>, check: (input: T) => unknown) {
  const property = fc.asyncProperty(inputs, async (input) => void (await check(input)));
  await fc.assert(property, { seed: Number(FUZZ_SEED), numRuns: Number(FUZZ_RUNS ?? quickRuns), endOnFailure: true });
}

/** A caught crash is not a clear problem. */
export function expectClear(problems: Problem[]) {
  for (const { path, line = 1, cause, fix } of problems) {
    expect(cause).not.toMatch(/Unexpected error|call stack|Cannot read prop|is not a function|Invalid \w+ length/);
    expect([Boolean(path), Number.isInteger(line) && line > 0, cause !== '', fix !== '']).not.toContain(false);
    expect(cause.length + fix.length, cause.slice(0, 200)).toBeLessThan(1000);
  }
}

export function expectValueOrProblem(parsed: Parsed<unknown>) {
  if (parsed.ok) return;
  expect(parsed.problems).not.toEqual([]);
  expectClear(parsed.problems);
}
