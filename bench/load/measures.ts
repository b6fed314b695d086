import { readFileSync } from 'node:fs';
import { targetsOf } from '../../src/bot/targets.ts';
import type { GitHubEvent } from '../../test/sandbox/index.ts';

export interface Sent {
  event: GitHubEvent;
  at: number;
}

/** The most that a process has held in memory, in MiB. NaN where there is no /proc. */
export function peakMib(pid: number): number {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
  } catch {
    return Number.NaN;
  }
}

/**
 * For each delivery about a pull request, the seconds until a verdict was published by an evaluation that began after
 * it was sent. So one that was refused, folded or retried counts with its whole wait. Sorted; Infinity for none.
 */
export function secondsToVerdict(sent: Sent[], logs: string[]): number[] {
  const verdicts = new Map<number, { startedAt: number; time: number }[]>();
  for (const line of logs.flatMap((log) => log.split('\n'))) {
    const entry = line.endsWith('"msg":"published"}') && JSON.parse(line);
    if (entry && entry.state !== 'error') verdicts.set(entry.pull, [...(verdicts.get(entry.pull) ?? []), entry]);
  }
  const waits = sent.flatMap(({ event, at }) =>
    targetsOf(event.name, event.payload).flatMap((target) => {
      if (target.kind !== 'pull') return [];
      const later = (verdicts.get(target.number) ?? []).filter(({ startedAt }) => startedAt >= at);
      return (Math.min(...later.map(({ time }) => time)) - at) / 1000;
    }),
  );
  return waits.sort((a, b) => a - b);
}
