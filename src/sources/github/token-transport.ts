// Octokit's usual `fetch` takes longer to load than a whole verdict, so requests go through the toolkit's client for
// `node:http`. That obeys `https_proxy`, `http_proxy` and `no_proxy`, and drops the token on a redirect to another host.
import { once } from 'node:events';
import type { IncomingMessage, RequestOptions } from 'node:http';
import { gunzipSync } from 'node:zlib';
import { getOctokit } from '@actions/github';
import { HttpClient, type HttpClientResponse } from '@actions/http-client';
import { VERSION } from '../../generated/version.ts';
import { octokitTransport, TIMEOUT_MS, type Transport } from './transport.ts';

interface FetchOptions {
  method: string;
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
}

/** The part of a `Response` that Octokit reads. */
interface FetchReply {
  status: number;
  statusText: string;
  headers: Map<string, string>;
  text(): Promise<string>;
  arrayBuffer(): Promise<null>;
}

async function readWhole(message: IncomingMessage): Promise<FetchReply> {
  const chunks: Buffer[] = [];
  message.on('data', (chunk: Buffer) => chunks.push(chunk));
  await once(message, 'end');
  const packed = message.headers['content-encoding'] === 'gzip' && chunks.length > 0;
  const bytes = packed ? gunzipSync(Buffer.concat(chunks)) : Buffer.concat(chunks);
  return {
    status: message.statusCode ?? 0,
    statusText: message.statusMessage ?? '',
    headers: new Map(Object.entries(message.headers).map(([name, value]) => [name, String(value)])),
    text: async (): Promise<string> => bytes.toString(),
    // Only a reply that is neither JSON nor text is read this way, and none such is of use.
    arrayBuffer: async (): Promise<null> => null,
  };
}

/** For the Action and the CLI. The App has Probot's Octokit. */
export function tokenTransport(token: string, apiUrl: string, timeoutMs: number = TIMEOUT_MS): Transport {
  const closeWhenLate = {
    prepareRequest: (options: RequestOptions): void => {
      options.signal = AbortSignal.timeout(timeoutMs);
    },
    canHandleAuthentication: (): boolean => false,
    handleAuthentication: (): Promise<HttpClientResponse> => Promise.reject(),
  };
  const client = new HttpClient(`warrant-gate/${VERSION}`, [closeWhenLate], { keepAlive: true });
  const fetch = (url: string, { method, headers, body, signal }: FetchOptions): Promise<FetchReply> =>
    new Promise((resolve, reject) => {
      // A request that still waits for a proxy's tunnel has no socket to close, and would never fail.
      signal.addEventListener('abort', () => reject(signal.reason));
      client
        .request(method, url, body ?? null, { ...headers, 'accept-encoding': 'gzip' })
        .then(({ message }) => readWhole(message))
        .then(resolve, reject);
    });
  return octokitTransport(getOctokit(token, { baseUrl: apiUrl, request: { fetch } }), timeoutMs);
}
