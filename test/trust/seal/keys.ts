import { generateKeyPairSync } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { dsse, crypto as sigstore } from '@sigstore/core';
import { tempDir } from '../../support/repo.ts';
import { warrant } from '../signing/keys.ts';

export function saved(content: string | Buffer) {
  const file = path.join(tempDir(), 'file');
  fs.writeFileSync(file, content);
  return file;
}

export function sealKeys() {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  const pem = privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
  const publicPem = publicKey.export({ type: 'spki', format: 'pem' }).toString();
  const secret = pem.split('\n')[1] as string;
  return { privateKey, publicKey, pem, publicPem, secret, file: saved(pem), publicFile: saved(publicPem) };
}

/** The statement, if Sigstore's DSSE code accepts the envelope. */
export function openIndependently(seal: string, publicPem: string) {
  const { payloadType, payload, signatures } = JSON.parse(seal);
  const bytes = Buffer.from(payload, 'base64');
  const signature = Buffer.from(signatures[0].sig, 'base64');
  const valid = sigstore.verify(
    dsse.preAuthEncoding(payloadType, bytes),
    sigstore.createPublicKey(publicPem),
    signature,
  );
  return valid && payloadType === 'application/vnd.in-toto+json' ? JSON.parse(bytes.toString()) : null;
}

export async function auditJson(seal: string, publicFile: string) {
  const run = await warrant(['audit', saved(seal), '--key', publicFile, '--format', 'json']);
  return { ...JSON.parse(run.stdout), exit: run.status };
}

/** The seal in a check run's text. */
export const sealIn = (text = '') => /^\{.*\n/m.exec(text)?.[0] ?? '';
