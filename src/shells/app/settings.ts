import { createPrivateKey, type KeyObject } from 'node:crypto';
import { getPrivateKey } from '@probot/get-private-key';
import type { ParentAddress } from '../../core/model/policy.ts';
import { orThrow, type Parsed, type Problem, problemsOf, WarrantError } from '../../core/model/problem.ts';
import { listOf, sameName } from '../../core/text/words.ts';
import { orgPolicyIn } from '../../formats/policy/parent-address.ts';
import type { WithoutPolicy } from '../../sources/github/without-policy.ts';
import { parseKey, readKeyFile } from '../../trust/seal/keys.ts';

/** How the App works, whoever hosts it. */
export interface AppOptions {
  redisUrl?: string;
  concurrency: number;
  cacheMib: number;
  /** 0 switches recovery off. */
  recoveryMinutes: number;
  /** How long an instance may be silent before another takes over its work. */
  leaseSeconds: number;
  /** An Ed25519 private key. With it, each verdict is sealed into its check run. */
  sealKey?: KeyObject;
  /** A parent for every repository's policy. */
  orgPolicy?: ParentAddress;
  withoutPolicy?: WithoutPolicy;
}

export interface Settings extends AppOptions {
  appId: number;
  privateKey: string;
  secret: string;
  host: string;
  port: number;
  apiUrl: string;
  logLevel: string;
}

type Environment = Record<string, string | undefined>;

export const DEFAULT_OPTIONS: AppOptions = { concurrency: 16, cacheMib: 64, recoveryMinutes: 60, leaseSeconds: 30 };

/** What Probot accepts signatures with when it is given no secret. */
export const PUBLIC_SECRET = 'development';

export const NO_SECRET: Problem = {
  cause: `WEBHOOK_SECRET is not set, or is "${PUBLIC_SECRET}", so anybody could send webhooks.`,
  fix: "Make one with `openssl rand -hex 32`, and set it both here and on the App's settings page.",
};

const NO_KEY: Problem = {
  cause: 'Neither PRIVATE_KEY nor PRIVATE_KEY_PATH gives a readable RSA private key.',
  fix: "Generate a key on the App's settings page. Set PRIVATE_KEY to the .pem file's text, or PRIVATE_KEY_PATH to its path.",
};

const WITHOUT_POLICY: WithoutPolicy[] = ['block', 'advise', 'skip'];
const BAD_WITHOUT_POLICY: Problem = {
  cause: 'WARRANT_WITHOUT_POLICY is not valid. It says what happens in a repository that has no policy file.',
  fix: `Set it to ${listOf(WITHOUT_POLICY, 3, 'or')}.`,
};
const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];

function privateKeyOf({ PRIVATE_KEY, PRIVATE_KEY_PATH }: Environment): string | null {
  if (!PRIVATE_KEY && !PRIVATE_KEY_PATH) return null;
  try {
    const key = createPrivateKey(getPrivateKey({ env: { PRIVATE_KEY, PRIVATE_KEY_PATH } }) ?? '');
    return key.asymmetricKeyType === 'rsa' ? key.export({ type: 'pkcs8', format: 'pem' }).toString() : null;
  } catch {
    return null;
  }
}

function sealKeyOf(text: string | undefined, path: string | undefined, problems: Problem[]): KeyObject | undefined {
  try {
    if (text) return orThrow(parseKey(text, 'private', 'WARRANT_SEAL_KEY'));
    return path ? readKeyFile(path, 'private', 'WARRANT_SEAL_KEY_PATH') : undefined;
  } catch (error) {
    problems.push(...problemsOf(error));
    return undefined;
  }
}

/** The settings that decide verdicts, which must hold whoever hosts the App. */
export function policySettingsIn(env: Environment): Parsed<Pick<AppOptions, 'orgPolicy' | 'withoutPolicy'>> {
  const orgPolicy = orgPolicyIn(env);
  const withoutPolicy = WITHOUT_POLICY.find((each) => sameName(each, env.WARRANT_WITHOUT_POLICY?.trim() || 'block'));
  if (orgPolicy.ok && withoutPolicy) return { ok: true, value: { orgPolicy: orgPolicy.value, withoutPolicy } };
  const problems = [...(orgPolicy.ok ? [] : orgPolicy.problems), ...(withoutPolicy ? [] : [BAD_WITHOUT_POLICY])];
  return { ok: false, problems };
}

/** Names every wrong variable at once. No message repeats a value that may be a secret. */
export function readSettings(env: Environment): Settings {
  const problems: Problem[] = [];
  const text = (name: string): string | undefined => env[name]?.trim() || undefined;
  const refuse = (name: string, wanted: string): void => {
    problems.push({ cause: `${name} ${text(name) ? 'is not valid' : 'is not set'}.`, fix: `Set it to ${wanted}.` });
  };
  const whole = (name: string, fallback: number, least: number, most: number, wanted?: string): number => {
    const value = Number(text(name) ?? fallback);
    if (!Number.isInteger(value) || value < least || value > most)
      refuse(name, wanted ?? `a whole number from ${least} to ${most}`);
    return value;
  };
  const checkAddress = (name: string, value: string | undefined, scheme: RegExp, example: string): void => {
    if (value && !(scheme.test(value) && URL.canParse(value))) refuse(name, `an address such as ${example}`);
  };

  const enterprise = text('GHE_HOST') && `${text('GHE_PROTOCOL') ?? 'https'}://${text('GHE_HOST')}/api/v3`;
  const policies = policySettingsIn(env);
  if (!policies.ok) problems.push(...policies.problems);
  const settings: Settings = {
    appId: whole('APP_ID', Number.NaN, 1, Number.MAX_SAFE_INTEGER, 'the number shown as "App ID" on its settings page'),
    privateKey: privateKeyOf({ PRIVATE_KEY: text('PRIVATE_KEY'), PRIVATE_KEY_PATH: text('PRIVATE_KEY_PATH') }) ?? '',
    secret: text('WEBHOOK_SECRET') ?? PUBLIC_SECRET,
    host: text('HOST') ?? 'localhost',
    port: whole('PORT', 3000, 0, 65_535),
    apiUrl: (text('WARRANT_API_URL') ?? enterprise ?? 'https://api.github.com').replace(/\/$/, ''),
    logLevel: text('LOG_LEVEL')?.toLowerCase() ?? 'info',
    redisUrl: text('REDIS_URL'),
    sealKey: sealKeyOf(text('WARRANT_SEAL_KEY'), text('WARRANT_SEAL_KEY_PATH'), problems),
    ...(policies.ok && policies.value),
    concurrency: whole('WARRANT_CONCURRENCY', DEFAULT_OPTIONS.concurrency, 1, 1000),
    cacheMib: whole('WARRANT_CACHE_MIB', DEFAULT_OPTIONS.cacheMib, 1, 65_536),
    recoveryMinutes: whole('WARRANT_RECOVERY_MINUTES', DEFAULT_OPTIONS.recoveryMinutes, 0, 10_080),
    leaseSeconds: whole('WARRANT_LEASE_SECONDS', DEFAULT_OPTIONS.leaseSeconds, 2, 3600),
  };
  if (!settings.privateKey) problems.push(NO_KEY);
  if (settings.secret === PUBLIC_SECRET) problems.push(NO_SECRET);
  if (!LOG_LEVELS.includes(settings.logLevel)) refuse('LOG_LEVEL', `one of ${LOG_LEVELS.join(', ')}`);
  if (!/^https?$/.test(text('GHE_PROTOCOL') ?? 'https')) refuse('GHE_PROTOCOL', 'https or http');
  else
    checkAddress('GHE_HOST', enterprise, /^https?:\/\/[^/]+\/api\/v3$/, 'github.example.com, with no scheme or path');
  checkAddress('WARRANT_API_URL', text('WARRANT_API_URL'), /^https?:\/\//, 'https://github.example.com/api/v3');
  checkAddress('REDIS_URL', settings.redisUrl, /^rediss?:\/\//, 'redis://redis.example.com:6379');
  if (problems.length > 0) throw new WarrantError(problems);
  return settings;
}
