export type LoggedRequest = {
  method: string;
  /** With its query, and without an Enterprise Server prefix. */
  path: string;
  token: string;
  login: string;
  body?: any;
  status?: number;
  /** Milliseconds of real time. */
  start: number;
  end?: number;
};

/** The longest chain of requests in which each began after the one before had ended. */
export function roundTrips(requests: Pick<LoggedRequest, 'start' | 'end'>[]): number {
  let [count, busyUntil] = [0, -Infinity];
  for (const { start, end = Infinity } of requests.toSorted((a, b) => (a.end ?? Infinity) - (b.end ?? Infinity))) {
    if (start >= busyUntil) [count, busyUntil] = [count + 1, end];
  }
  return count;
}
