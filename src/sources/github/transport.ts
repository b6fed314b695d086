export interface Request {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** A path below the API's root, or a whole address. */
  url: string;
  body?: unknown;
  /** It serves to withdraw a pass, and so may spend the last of the rate limit. */
  urgent?: boolean;
  /** It is answered with a link to at most this many bytes, which a transport must hand back and not follow. */
  linkedBytes?: number;
}

export interface Reply<T = unknown> {
  /** 0 when no reply came. */
  status: number;
  headers: Record<string, string | number | undefined>;
  data: T;
}

/** Sends one request, once, and never throws. */
export type Transport = (request: Request) => Promise<Reply>;

/** The part of Octokit that is used, which the Action's client and Probot's share. */
export interface Requester {
  request(options: { method: Request['method']; url: string; data?: unknown; request?: object }): Promise<Reply>;
}

export const TIMEOUT_MS = 30_000;

export function noReply(message: string): Reply {
  return { status: 0, headers: {}, data: { message } };
}

export function octokitTransport(octokit: Requester, timeoutMs: number = TIMEOUT_MS): Transport {
  return async ({ method, url, body, linkedBytes }) => {
    try {
      const data = body === undefined ? {} : { data: body };
      const reply = await octokit.request({
        method,
        url,
        ...data,
        request: { signal: AbortSignal.timeout(timeoutMs), ...(linkedBytes && { redirect: 'manual' }) },
      });
      // Octokit gives an empty text for a body that it could not read to its end.
      return reply.data === '' && ![204, 302].includes(reply.status) ? noReply('the reply was cut short') : reply;
    } catch (error) {
      const { response, message } = error as { response?: Reply; message: string };
      return response ?? noReply(message);
    }
  };
}
