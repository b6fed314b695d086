// A DSSE envelope (https://github.com/secure-systems-lab/dsse), in one spelling only.
import { type KeyObject, sign, verify } from 'node:crypto';
import { type Parsed, refused } from '../../core/model/problem.ts';
import { decodeBytes } from '../../core/text/decode.ts';
import { keyIdOf } from './keys.ts';

const PAYLOAD_TYPE = 'application/vnd.in-toto+json';

/** DSSE's pre-authentication encoding: the bytes that are signed. */
function signedBytes(payload: Buffer): Buffer {
  return Buffer.concat([Buffer.from(`DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${payload.length} `), payload]);
}

function spell(payload: Buffer, signature: Buffer, key: KeyObject): string {
  const signatures = [{ keyid: keyIdOf(key), sig: signature.toString('base64') }];
  return `${JSON.stringify({ payload: payload.toString('base64'), payloadType: PAYLOAD_TYPE, signatures })}\n`;
}

export function writeEnvelope(text: string, privateKey: KeyObject): string {
  const payload = Buffer.from(text);
  return spell(payload, sign(null, signedBytes(payload), privateKey), privateKey);
}

function partsOf(file: Buffer): { payload: Buffer; signature: Buffer; keyid: unknown } | null {
  const text = decodeBytes('', file);
  try {
    const { payload, signatures } = JSON.parse(text.ok ? text.value : '');
    const [{ sig, keyid }] = signatures;
    if (typeof payload !== 'string' || typeof sig !== 'string') return null;
    return { payload: Buffer.from(payload, 'base64'), signature: Buffer.from(sig, 'base64'), keyid };
  } catch {
    return null;
  }
}

/** Gives the signed payload. DSSE signs nothing else, so the file must also be exactly what would be written for it. */
export function openEnvelope(file: Buffer, publicKey: KeyObject): Parsed<string> {
  const fix = 'Get the seal again, byte for byte as it was written.';
  const parts = partsOf(file);
  if (!parts) return refused({ cause: 'The file is not a DSSE envelope with a payload and a signature.', fix });
  const { payload, signature, keyid } = parts;
  if (!verify(null, signedBytes(payload), publicKey, signature)) {
    return keyid === keyIdOf(publicKey)
      ? refused({ cause: 'The signature does not match the content: the seal was changed.', fix })
      : refused({ cause: 'The seal was not signed with this key.', fix: "Use the sealer's own public key." });
  }
  if (file.equals(Buffer.from(spell(payload, signature, publicKey)))) return { ok: true, value: payload.toString() };
  const cause =
    'The file was changed outside its signed content: its line ends, white space, encoding, base64 or envelope fields.';
  return refused({ cause, fix });
}
