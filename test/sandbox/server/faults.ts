import { createHash } from 'node:crypto';
import type { LoggedRequest } from './log.ts';

/** All given parts must match. A string matches as a part of the path or the body. */
export type Match = {
  method?: string;
  path?: string | RegExp;
  body?: string | RegExp;
  /** A token, or the login behind it. */
  token?: string;
  /** Lets this many matching requests through first. */
  skip?: number;
  times?: number;
};

export type Fault = {
  status?: number;
  message?: string;
  /** Makes a 403 or 429 a secondary rate limit. */
  retryAfter?: number;
  headers?: Record<string, string>;
  /** The request takes effect, and only its reply is lost, late or held. */
  applied?: boolean;
  /** Never answers, or drops the connection after this many milliseconds. */
  hang?: true | number;
  /** Sends the first half of the JSON. */
  truncate?: boolean;
  delay?: number;
  /** Changes the reply's body. */
  rewrite?: (body: any) => unknown;
  until?: () => Promise<void>;
};

export type RandomFaults = { rate: number; seed: number; faults?: Fault[]; match?: Match };
type Rule = { hits: number; pick: (request: LoggedRequest) => Fault | undefined };

const USUAL_FAULTS: Fault[] = [
  { status: 500 },
  { status: 502, applied: true },
  { status: 403, retryAfter: 1 },
  { status: 429, retryAfter: 1 },
  { hang: 500 },
  { truncate: true },
];

const holds = (text: string, part?: string | RegExp) =>
  part === undefined || (typeof part === 'string' ? text.includes(part) : text.search(part) >= 0);

export function matches({ method, path, body, token }: Match, request: LoggedRequest): boolean {
  return (
    (!method || method === request.method) &&
    (!token || token === request.token || token === request.login) &&
    holds(request.path, path) &&
    (!body || holds(JSON.stringify(request.body ?? ''), body))
  );
}

export function createFaults() {
  const rules = new Set<Rule>();

  function addRule(match: Match, choose: () => Fault | undefined) {
    let seen = 0;
    const rule = {
      hits: 0,
      remove: () => void rules.delete(rule),
      pick(request: LoggedRequest): Fault | undefined {
        if (!matches(match, request) || seen++ < (match.skip ?? 0) || rule.hits >= (match.times ?? Infinity))
          return undefined;
        const fault = choose();
        if (fault) rule.hits++;
        return fault;
      },
    };
    rules.add(rule);
    return rule as { readonly hits: number; remove: () => void };
  }

  return {
    /** Milliseconds added to every request. */
    latency: 0,
    /** Applies to every matching request until removed, unless `match.times` says otherwise. */
    add: (match: Match, fault: Fault) => addRule(match, () => fault),
    /** Keeps the next matching request waiting. With `applied`, its reply is built first, and so goes stale. */
    hold(match: Match, { applied = false } = {}) {
      let [arrive, release] = [() => {}, () => {}];
      const reached = new Promise<void>((resolve) => {
        arrive = resolve;
      });
      const released = new Promise<void>((resolve) => {
        release = resolve;
      });
      const until = () => {
        arrive();
        return released;
      };
      addRule({ times: 1, ...match }, () => ({ applied, until }));
      return { reached, release };
    },
    random({ rate, seed, faults = USUAL_FAULTS, match = {} }: RandomFaults) {
      let draws = 0;
      return addRule(match, () => {
        const bytes = createHash('sha1').update(`${seed} ${draws++}`).digest();
        return bytes.readUInt32BE(0) / 2 ** 32 < rate ? faults[bytes.readUInt32BE(4) % faults.length] : undefined;
      });
    },
    clear: () => rules.clear(),
    pick(request: LoggedRequest): Fault | undefined {
      for (const rule of rules) {
        const fault = rule.pick(request);
        if (fault) return fault;
      }
      return undefined;
    },
  };
}

export type Faults = ReturnType<typeof createFaults>;
