import { getOctokit } from '@actions/github';
import { HttpClient } from '@actions/http-client';
import { fetch } from 'undici';
import { VERSION } from '../../generated/version.ts';
import { octokitTransport, TIMEOUT_MS, type Transport } from './transport.ts';

/** For the Action and the CLI; the App has Probot's Octokit. It obeys `https_proxy`, `http_proxy` and `no_proxy`. */
export function tokenTransport(token: string, apiUrl: string, timeoutMs: number = TIMEOUT_MS): Transport {
  // The toolkit would pick the proxy for GITHUB_API_URL, which a caller of the library need not have set.
  const dispatcher = new HttpClient(undefined, [], { keepAlive: true }).getAgentDispatcher(apiUrl);
  const request = { fetch: (url: string, options: object): Promise<unknown> => fetch(url, { ...options, dispatcher }) };
  const octokit = getOctokit(token, { baseUrl: apiUrl, userAgent: `warrant-gate/${VERSION}`, request });
  return octokitTransport(octokit, timeoutMs);
}
