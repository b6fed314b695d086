// The bytes behind a link that GitHub's API gave. It leads to another host, and nothing here knows a token.
import { HttpClient } from '@actions/http-client';
import fetch, { FetchError } from 'node-fetch';
import { noReply, type Reply, TIMEOUT_MS } from './transport.ts';

export const TOO_LARGE = 413;
export const GONE = 410;

/** Never throws. Any other failure counts as no reply, since a new link may work. */
export async function download(link: string, maxBytes: number): Promise<Reply> {
  try {
    const response = await fetch(link, {
      agent: (url: URL) => new HttpClient().getAgent(url.href),
      size: maxBytes,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const data = Buffer.from(await response.arrayBuffer());
    if (response.status === 200) return { status: 200, headers: {}, data };
    if ([404, GONE].includes(response.status)) return { status: GONE, headers: {}, data: { message: 'it is gone' } };
    return noReply(`${new URL(link).host} answered ${response.status}`);
  } catch (error) {
    if (error instanceof FetchError && error.type === 'max-size')
      return { status: TOO_LARGE, headers: {}, data: { message: 'it is too large' } };
    // The link's query is its key, and this message may be published.
    return noReply((error as Error).message.replace(/\?\S*/g, ''));
  }
}
