import { WarrantError } from '../../core/model/problem.ts';

export interface FailureFacts {
  /** The request, as `GET /path`. */
  request: string;
  /** 0 when no whole reply came. */
  status: number;
  message: string;
  /** For a rate limit: how long GitHub asks to wait. */
  waitSeconds?: number;
}

const PERMISSIONS: [RegExp, string][] = [
  [/^POST .*\/statuses\//, '`statuses: write`'],
  [/^(POST|PATCH) .*\/check-runs/, '`checks: write`'],
  [/^POST .*\/(labels|reactions)$/, '`pull-requests: write` and `issues: write`'],
  [/^(POST|PATCH|DELETE) .*\/(issues|labels)\b/, '`pull-requests: write`'],
  [/\/(rulesets|policies|protection)\b/, 'admin rights on the repository'],
];

function adviceFor({ request, status, waitSeconds }: FailureFacts): string {
  if (waitSeconds !== undefined) return `The rate limit ends in ${waitSeconds} s; try again then.`;
  if (status === 401) return 'Use a token that is valid and has not expired.';
  if (status === 0 || status >= 500) return "Try again; if it goes on, look at GitHub's status page.";
  if (status !== 403 && status !== 404) return 'Report this with the message above if it persists.';
  const needed =
    PERMISSIONS.find(([pattern]) => pattern.test(request))?.[1] ?? '`contents: read` and `pull-requests: read`';
  return `${status === 404 ? 'Check the name and number, and give' : 'Give'} the token ${needed}.`;
}

export class GitHubError extends WarrantError {
  readonly request: string;
  readonly status: number;
  readonly waitSeconds: number | undefined;
  /** Whether the same request may succeed later. */
  readonly transient: boolean;

  constructor(facts: FailureFacts) {
    const { request, status, message, waitSeconds } = facts;
    const answer = status ? `GitHub answered ${status} to ${request}` : `GitHub gave no usable reply to ${request}`;
    super({ cause: `${answer}: ${message.slice(0, 300).replace(/\.?$/, '.')}`, fix: adviceFor(facts) });
    this.request = request;
    this.status = status;
    this.waitSeconds = waitSeconds;
    this.transient = waitSeconds !== undefined || status === 0 || status >= 500;
  }
}

/** Two of GitHub's answers describe different moments, or one is cut short. Reading again usually settles it. */
export class InconsistentReply extends WarrantError {
  constructor(what: string) {
    super({ cause: `GitHub's replies are incomplete or do not agree: ${what}.`, fix: 'Try again in a moment.' });
  }
}

export function isTransient(error: unknown): boolean {
  return error instanceof InconsistentReply || (error instanceof GitHubError && error.transient);
}

/** For `.catch`: a refusal with one of these statuses gives `fallback`, and anything else is thrown on. */
export function onRefusal<T>(statuses: number[], fallback: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof GitHubError && !error.transient && statuses.includes(error.status)) return fallback;
    throw error;
  };
}
