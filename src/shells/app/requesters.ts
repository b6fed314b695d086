import { text } from 'node:stream/consumers';
import type { Reply, Requester } from '../../sources/github/transport.ts';

/** Octokit's `request` without its hooks. */
export type BareRequest = (options: object) => Promise<Reply>;

/** Octokit reads these replies, since a delivery's id can be beyond 2^53. */
export function appRequester(bare: BareRequest, jwt: string): Requester {
  return { request: (options) => bare({ ...options, headers: { authorization: `bearer ${jwt}` } }) };
}

/** Like Octokit, gives the text of a body that is not JSON. The client refuses that. */
function parsed(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return body;
  }
}

/** Octokit's JSON for large integers is many times slower than Node's own, and no id read here is that large. */
export function installationRequester(bare: BareRequest, token: string): Requester {
  return {
    async request({ data, request, ...route }): Promise<Reply> {
      const reply = await bare({
        ...route,
        ...(data === undefined ? {} : { data: JSON.stringify(data) }),
        headers: { authorization: `token ${token}` },
        request: { ...request, parseSuccessResponseBody: false },
      });
      return { ...reply, data: reply.data ? parsed(await text(reply.data as AsyncIterable<Uint8Array>)) : '' };
    },
  };
}
