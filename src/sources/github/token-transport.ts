import { HttpClient } from '@actions/http-client';
import { Octokit } from '@octokit/core';
import { fetch } from 'undici';
import { VERSION } from '../../generated/version.ts';
import { octokitTransport, TIMEOUT_MS, type Transport } from './transport.ts';

/** For the Action and the CLI; the App has Probot's Octokit. It obeys `https_proxy`, `http_proxy` and `no_proxy`. */
export function tokenTransport(token: string, apiUrl: string, timeoutMs: number = TIMEOUT_MS): Transport {
  const dispatcher = new HttpClient(undefined, [], { keepAlive: true }).getAgentDispatcher(apiUrl);
  const request = { fetch: (url: string, options: object): Promise<unknown> => fetch(url, { ...options, dispatcher }) };
  const octokit = new Octokit({ auth: token, baseUrl: apiUrl, userAgent: `warrant-gate/${VERSION}`, request });
  return octokitTransport(octokit, timeoutMs);
}
