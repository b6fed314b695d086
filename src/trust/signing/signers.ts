import { isMaid } from '../../core/approvals/people.ts';
import { withoutAt } from '../../core/model/login.ts';
import type { Snapshot } from '../../core/model/snapshot.ts';
import { sha256 } from '../../system/hash.ts';
import { type Message, verifyMessage } from './ssh-keygen.ts';

/** A clause that follows "does not count:". */
export interface SignatureFault {
  fault: string;
}

/** A signature that names a key in `signers`, and is not verified yet. */
export interface UnverifiedSignature {
  signature: string;
  publicKey: string;
  logins: [string, ...string[]];
}

const ARMOUR = /^-----BEGIN SSH SIGNATURE-----\n([A-Za-z0-9+/=\n]{1,8192})\n-----END SSH SIGNATURE-----$/;
// In OpenSSH's PROTOCOL.sshsig, the public key follows a preamble, a version and its own length.
const KEY_OFFSET = 14;
const MOST_REMEMBERED = 1000;

const remembered = new Map<string, boolean>();

/** Finds whose key a signature names. That only picks the key to verify with, and spares strangers' a process. */
export function identifySigner(
  { policy }: Pick<Snapshot, 'policy'>,
  armoured: string,
): UnverifiedSignature | SignatureFault {
  const signature = armoured.replaceAll('\r', '').trim();
  const blob = Buffer.from(ARMOUR.exec(signature)?.[1] ?? '', 'base64');
  if (blob.length < KEY_OFFSET) return { fault: 'its signature is not an SSH signature' };
  const named = blob.subarray(KEY_OFFSET, KEY_OFFSET + blob.readUInt32BE(KEY_OFFSET - 4));
  const [first, ...others] = Object.entries(policy.signers).flatMap(([login, line]) => {
    const [type, key = ''] = line.trim().split(' ');
    return named.equals(Buffer.from(key, 'base64')) ? [{ login: withoutAt(login), key: `${type} ${key}` }] : [];
  });
  if (!first) return { fault: "its signature is by a key that is not in the policy's `signers`" };
  const logins: UnverifiedSignature['logins'] = [first.login, ...others.map(({ login }) => login)];
  const maid = logins.find((login) => isMaid({ policy }, login));
  if (maid) return { fault: `its signature is by the key of ${maid}, whom the policy lists under \`maids\`` };
  return { signature, publicKey: first.key, logins };
}

/** The answer depends on these bytes alone, so a long-running server asks ssh-keygen once. */
export async function holds({ signature, publicKey }: UnverifiedSignature, message: Message): Promise<boolean> {
  const question = sha256(JSON.stringify([signature, publicKey, message]));
  const answer = remembered.get(question) ?? (await verifyMessage(message, signature, publicKey));
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(question, answer);
  return answer;
}
