import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Probot } from 'probot';
import type { ParentAddress } from '../../core/model/policy.ts';
import type { Budgets } from '../../sources/github/budget.ts';
import { createClient, type GitHub } from '../../sources/github/client.ts';
import { octokitTransport, type Reply, type Request, type Transport } from '../../sources/github/transport.ts';
import type { Lease } from './jobs.ts';
import type { Dependant } from './parents/dependants.ts';
import { LONGEST_WAIT_SECONDS, withinLimits } from './rate-limits.ts';

/** The App's ways to GitHub. */
export interface Connections {
  asApp(): GitHub;
  /** With a lease, nothing is written once that is lost. */
  asInstallation(id: number, repository?: string, lease?: Lease): GitHub;
  appBudgets: Budgets;
  budgetsOf(id: number): Budgets;
  allBudgets(): [number, Budgets][];
}

export interface ConnectionOptions {
  orgPolicy?: ParentAddress;
  onParent(dependant: Dependant, parent: ParentAddress): Promise<void>;
  onReply(request: Request, reply: Reply): void;
}

interface Installation {
  budgets: Budgets;
  token?: { askedAt: number; reply: Promise<Reply> };
}

// GitHub gives up on a request after ten seconds. This is under a lease, so no write outlives one.
const TIMEOUT_MS = 15_000;
const TOKEN_LIFE_MS = 55 * 60_000;
// For so long GitHub may refuse a token that it has just made.
const TOKEN_SPREAD_MS = 3000;
const MOST_INSTALLATIONS = 20_000;
const LEASE_LOST: Reply = { status: 409, headers: {}, data: { message: 'another instance has taken this job over' } };

function isWrite({ method, url }: Request): boolean {
  return method !== 'GET' && !url.endsWith('/graphql');
}

export async function connect(
  probot: Probot,
  { orgPolicy, onParent, onReply }: ConnectionOptions,
): Promise<Connections> {
  const octokit = await probot.auth();
  const apiUrl = octokit.request.endpoint.DEFAULTS.baseUrl;
  // Without its hooks Octokit neither throttles nor retries. Probot's retry would post a comment twice.
  const bare = octokit.request.defaults({ request: { hook: null } }) as (options: object) => Promise<Reply>;
  const installations = new LRUCache<number, Installation>({ max: MOST_INSTALLATIONS });

  async function send(authorization: string, request: Request): Promise<Reply> {
    const requester = {
      request: (options: object): Promise<Reply> => bare({ ...options, headers: { authorization } }),
    };
    const reply = await octokitTransport(requester, TIMEOUT_MS)(request);
    onReply(request, reply);
    return reply;
  }

  const sendAsApp: Transport = async (request) =>
    send(`bearer ${((await octokit.auth({ type: 'app' })) as { token: string }).token}`, request);

  function installationOf(id: number): Installation {
    const installation = installations.get(id) ?? { budgets: {} };
    installations.set(id, installation);
    return installation;
  }

  async function sendAsInstallation(id: number, request: Request, lease?: Lease): Promise<Reply> {
    const installation = installationOf(id);
    for (let tries = 1; ; tries += 1) {
      if (!installation.token || Date.now() - installation.token.askedAt > TOKEN_LIFE_MS) {
        const reply = sendAsApp({ method: 'POST', url: `/app/installations/${id}/access_tokens`, body: {} });
        installation.token = { askedAt: Date.now(), reply };
      }
      const held = installation.token;
      const granted = await held.reply;
      const token = (granted.data as { token?: string } | null)?.token;
      if (token && lease && isWrite(request) && !(await lease())) return LEASE_LOST;
      const reply = token ? await send(`token ${token}`, request) : granted;
      if (token && reply.status !== 401) return reply;
      if (token && Date.now() - held.askedAt < TOKEN_SPREAD_MS) await sleep(1000);
      else if (installation.token === held) installation.token = undefined;
      if (!token || tries === 3) return reply;
    }
  }

  const shared = { apiUrl, orgPolicy, longestWaitSeconds: LONGEST_WAIT_SECONDS };
  const appBudgets: Budgets = {};
  const budgetsOf = (id: number): Budgets => installationOf(id).budgets;

  return {
    asApp: (): GitHub => createClient({ ...shared, repository: '', transport: withinLimits(sendAsApp, appBudgets) }),
    appBudgets,
    asInstallation: (id: number, repository: string = '', lease?: Lease): GitHub =>
      createClient({
        ...shared,
        repository,
        transport: withinLimits((request) => sendAsInstallation(id, request, lease), budgetsOf(id)),
        onParent: (parent: ParentAddress): Promise<void> => onParent({ installation: id, repository }, parent),
      }),
    budgetsOf,
    allBudgets: (): [number, Budgets][] => [...installations.entries()].map(([id, { budgets }]) => [id, budgets]),
  };
}
