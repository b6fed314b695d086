import { orThrow, WarrantError } from '../../core/model/problem.ts';
import { orgPolicyIn } from '../../formats/policy/parent-address.ts';
import { type ClientOptions, createClient, type GitHub } from './client.ts';
import { tokenTransport } from './token-transport.ts';

export function findToken(env: NodeJS.ProcessEnv = process.env): string | undefined {
  return env.GITHUB_TOKEN || env.GH_TOKEN || undefined;
}

export function apiUrlOf(env: NodeJS.ProcessEnv = process.env): string {
  return (env.GITHUB_API_URL || 'https://api.github.com').replace(/\/$/, '');
}

/** A client for `owner/name`. GITHUB_API_URL points it at GitHub Enterprise Server. */
export function connect(
  repository: string,
  env: NodeJS.ProcessEnv = process.env,
  options: Partial<ClientOptions> = {},
): GitHub {
  const token = findToken(env);
  if (!token) {
    throw new WarrantError({
      cause: 'There is no GitHub token.',
      fix: 'Set GITHUB_TOKEN or GH_TOKEN, for example to the output of `gh auth token`.',
    });
  }
  const [apiUrl, orgPolicy] = [apiUrlOf(env), orThrow(orgPolicyIn(env))];
  return createClient({ repository, apiUrl, orgPolicy, transport: tokenTransport(token, apiUrl), ...options });
}

/** `OWNER/REPO#N`, or the pull request's web address. */
export function parsePullReference(typed: string): { repository: string; number: number } {
  const [, repository, number] =
    /^(?:https?:\/\/[^/]+\/)?([\w-]+\/(?!\.\.?[#/])[\w.-]+)(?:#|\/pull\/)([1-9]\d{0,8})(?:\/.*)?$/.exec(typed.trim()) ??
    [];
  if (repository) return { repository, number: Number(number) };
  throw new WarrantError({
    cause: `\`${typed}\` does not name a pull request.`,
    fix: 'Write it as OWNER/REPO#N, in quotes.',
  });
}
