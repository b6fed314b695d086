// No message here quotes a key, a library's error about one, or a path that may be a key pasted by mistake.
import { createPrivateKey, createPublicKey, type KeyObject } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { orThrow, type Parsed, refused, WarrantError } from '../../core/model/problem.ts';
import { decodeBytes } from '../../core/text/decode.ts';
import { sha256 } from '../../system/hash.ts';

type KeyKind = 'private' | 'public';

const MOST_KEY_BYTES = 64 * 1024;
const PEM = /-----BEGIN ([A-Z ]{1,40})-----([^-]*)-----END/;
const HOW_TO_MAKE: Record<KeyKind, string> = {
  private: 'Give an Ed25519 private key in PEM, as `openssl genpkey -algorithm ed25519` writes it.',
  public: 'Give an Ed25519 public key in PEM, as `openssl pkey -pubout` writes it.',
};

function whyUnusable(label: string | undefined, half: KeyKind): string {
  if (!label) return 'is not in PEM';
  if (label.startsWith('OPENSSH')) return 'is an SSH key, which signs approvals but not seals';
  if (label.startsWith('ENCRYPTED')) return 'is protected by a passphrase';
  return half === 'private' && label.includes('PUBLIC')
    ? 'is a public key, which cannot sign'
    : 'is damaged or of another kind';
}

/** A secret store may have turned the line ends into spaces or `\n`, or the whole into base64. */
export function parseKey(text: string, half: KeyKind, source: string): Parsed<KeyObject> {
  const pem = text.includes('-----') ? text : Buffer.from(text, 'base64').toString();
  const [, label, body = ''] = PEM.exec(pem.replace(/\\[rn]/g, '\n')) ?? [];
  const tidy = `-----BEGIN ${label}-----\n${body.replace(/\s/g, '')}\n-----END ${label}-----\n`;
  const refuse = (why: string): Parsed<never> => refused({ cause: `${source} ${why}.`, fix: HOW_TO_MAKE[half] });
  // Left to OpenSSL, an encrypted key would ask for its passphrase on the terminal.
  if (label?.startsWith('ENCRYPTED')) return refuse(whyUnusable(label, half));
  try {
    const key = half === 'private' ? createPrivateKey(tidy) : createPublicKey(tidy);
    const type = key.asymmetricKeyType;
    return type === 'ed25519' ? { ok: true, value: key } : refuse(`is of the type ${type}, not Ed25519`);
  } catch {
    return refuse(whyUnusable(label, half));
  }
}

/** `source` says where the path was given, such as "--key". */
export function readKeyFile(path: string, half: KeyKind, source: string): KeyObject {
  const name = `The key that ${source} names`;
  let bytes: Uint8Array;
  try {
    bytes = statSync(path).size > MOST_KEY_BYTES ? new Uint8Array() : readFileSync(path);
  } catch (error) {
    const cause = `${name} cannot be read (${(error as NodeJS.ErrnoException).code}).`;
    throw new WarrantError({ cause, fix: "Give the path of the key's file, not the key itself." });
  }
  const text = decodeBytes(path, bytes);
  return orThrow(parseKey(text.ok ? text.value : '', half, name));
}

/** The SHA-256 of the public half in DER. */
export function keyIdOf(key: KeyObject): string {
  return sha256((key.type === 'public' ? key : createPublicKey(key)).export({ type: 'spki', format: 'der' }));
}
