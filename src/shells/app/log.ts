// A log line holds ids, counts and kinds of failure. It never holds a payload, a header or text from a pull request.
import { type Logger, pino } from 'pino';
import { WarrantError } from '../../core/model/problem.ts';
import { GitHubError } from '../../sources/github/errors.ts';
import type { QueuedJob } from './jobs.ts';

const MOST_FRAMES = 5;

/** Messages are left out, since they may quote a path, a label or a plan. The check run shows them. */
export function describeError(error: unknown): object {
  if (error instanceof GitHubError) {
    const request = error.request.replace(/\/labels\/.*/, '/labels/{name}').slice(0, 200);
    return { type: 'github', request, status: error.status, waitSeconds: error.waitSeconds };
  }
  if (error instanceof WarrantError) return { type: 'unreadable' };
  if (!(error instanceof Error)) return { type: typeof error };
  const frames = error.stack?.replace(error.message, '').split('\n') ?? [];
  const at = frames.slice(1, MOST_FRAMES + 1).map((frame) => frame.trim());
  return { type: error.name, code: (error as NodeJS.ErrnoException).code, at };
}

export function describeJob(job: QueuedJob): object {
  if (job.kind === 'parent') return { ...job, push: undefined };
  if (job.kind !== 'reconcile') return job;
  const { target, ...rest } = job;
  return { ...rest, target: target.kind, pull: target.kind === 'pull' ? target.number : undefined };
}

/** Probot logs a refused delivery as an error that carries the payload and its signature. */
export function createLog(level: string): Logger {
  return pino({ level, serializers: { err: (error: Error): object => ({ type: error.name }) } });
}
