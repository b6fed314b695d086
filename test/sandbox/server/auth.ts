import { generateKeyPairSync, verify } from 'node:crypto';
import { botOf } from '../state/accounts.ts';
import { type Caller, Refusal, type World } from '../state/model.ts';

export const WEBHOOK_SECRET = 'sandbox-webhook-secret';
const ANONYMOUS: Caller = { token: 'anonymous', account: { id: 0, login: 'anonymous', type: 'User', role: 'none' } };

let key: string | undefined;

/** The App's private key, made on first use and kept for this process only. */
export function appPrivateKey(): string {
  key ??= generateKeyPairSync('rsa', { modulusLength: 2048 })
    .privateKey.export({ type: 'pkcs8', format: 'pem' })
    .toString();
  return key;
}

export function authenticate(world: World, authorization: string | undefined): Caller {
  if (!authorization) return ANONYMOUS;
  const [scheme = '', value = scheme] = authorization.split(' ');
  const tokens = /^basic$/i.test(scheme) ? Buffer.from(value, 'base64').toString().split(':') : [value];
  const caller = tokens.map((token) => world.callers.get(token)).find(Boolean);
  if (caller) return caller;
  if (!isAppJwt(world, value)) throw new Refusal(401, 'Bad credentials');
  return { token: 'jwt', account: botOf(world, world.app.slug), permissions: {} };
}

/** The App signs with the machine's clock, so the expiry is not compared with the virtual one. */
function isAppJwt(world: World, token: string): boolean {
  const [header, claims, signature] = token.split('.');
  if (!claims || !signature) return false;
  if (!verify('sha256', Buffer.from(`${header}.${claims}`), appPrivateKey(), Buffer.from(signature, 'base64url')))
    return false;
  const { iss, exp } = JSON.parse(Buffer.from(claims, 'base64url').toString());
  return Number(iss) === world.app.id && exp * 1000 > Date.now();
}
