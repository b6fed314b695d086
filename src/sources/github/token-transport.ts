import { getOctokit } from '@actions/github';
import { GitHub as Octokit } from '@actions/github/lib/utils';
import { HttpClient } from '@actions/http-client';
import fetch from 'node-fetch';
import { VERSION } from '../../generated/version.ts';
import { octokitTransport, TIMEOUT_MS, type Transport } from './transport.ts';

/** For the Action and the CLI; the App has Probot's Octokit. */
export function tokenTransport(token: string | undefined, apiUrl: string, timeoutMs: number = TIMEOUT_MS): Transport {
  // The toolkit's agent obeys `https_proxy`, `http_proxy` and `no_proxy`, and says why a proxy refused.
  const agent = new HttpClient(undefined, [], { keepAlive: true }).getAgent(apiUrl);
  const request = { fetch: (url: string, options: object): Promise<unknown> => fetch(url, { ...options, agent }) };
  const options = { baseUrl: apiUrl, userAgent: `warrant-gate/${VERSION}`, request };
  return octokitTransport(token ? getOctokit(token, options) : new Octokit(options), timeoutMs);
}
