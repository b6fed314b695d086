import { VERSION } from '../../generated/version.ts';
import { octokitTransport, type Requester, TIMEOUT_MS, type Transport } from './transport.ts';

async function createOctokit(token: string, apiUrl: string): Promise<Requester> {
  const { getOctokit } = await import('@actions/github');
  const { HttpClient } = await import('@actions/http-client');
  const { fetch } = await import('undici');
  // The toolkit's own `fetch` picks the proxy for GITHUB_API_URL, which a caller of the library need not have set.
  const dispatcher = new HttpClient(undefined, [], { keepAlive: true }).getAgentDispatcher(apiUrl);
  const request = { fetch: (url: string, options: object): Promise<unknown> => fetch(url, { ...options, dispatcher }) };
  return getOctokit(token, { baseUrl: apiUrl, userAgent: `warrant-gate/${VERSION}`, request });
}

/**
 * For the Action and the CLI; the App has Probot's Octokit. It obeys `https_proxy`, `http_proxy` and `no_proxy`. The
 * client is loaded by the first request, so a command that stays offline does not wait for it.
 */
export function tokenTransport(token: string, apiUrl: string, timeoutMs: number = TIMEOUT_MS): Transport {
  let octokit: Promise<Requester> | undefined;
  const request: Requester['request'] = async (options) => {
    octokit ??= createOctokit(token, apiUrl);
    return (await octokit).request(options);
  };
  return octokitTransport({ request }, timeoutMs);
}
