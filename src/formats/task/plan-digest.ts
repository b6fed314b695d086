import type { StoredFile } from '../../core/model/files.ts';
import { decodeFile } from '../../core/text/decode.ts';
import { sha256 } from '../../system/hash.ts';
import { CHECK_BOX } from './markdown/check-box.ts';

export type PlanDocuments = [name: string, file: StoredFile][];

function listed(box: string): RegExp {
  return new RegExp(`(?<=^|\\n)([ \\t>]*(?:[-*+]|\\d{1,9}[.)])[ \\t]+)${box}(?=[ \\t\\n*]|$)`, 'g');
}

export const ANY_BOX: RegExp = listed(CHECK_BOX);
const PLAIN_BOX = listed('\\[[xX-]\\]');

export function fingerprint(name: string, file: StoredFile, box: RegExp): string {
  const text = decodeFile(file);
  if (!text.ok) return `blob:${file.blob}`;
  return sha256(/\.md$/i.test(name) ? text.value.replace(box, '$1[ ]') : text.value);
}

export function digestOfFingerprints(fingerprints: [name: string, fingerprint: string][]): string {
  const lines = fingerprints.map(([name, each]) => Buffer.from(`${name}\0${each}\n`));
  return sha256(Buffer.concat([Buffer.from('warrant-plan-v1\n'), ...lines.sort(Buffer.compare)]));
}

function digestOf(documents: PlanDocuments, box: RegExp): string {
  return digestOfFingerprints(documents.map(([name, file]) => [name, fingerprint(name, file, box)]));
}

/** Stored approvals depend on these bytes, which docs/internals/digests.md sets out. */
export function planDigest(documents: PlanDocuments): string {
  return digestOf(documents, ANY_BOX);
}

/** The digest with only `[x]`, `[X]` and `[-]` cleared, which stored approvals and runs may hold. */
export function markedPlanDigest(documents: PlanDocuments): string {
  return digestOf(documents, PLAIN_BOX);
}

/** Whether `hash` is that of the file as stored, or with either line ending. */
export function hashMatches(hash: string, file: StoredFile | undefined): boolean {
  if (!file?.bytes) return false;
  const text = decodeFile(file);
  const texts = text.ok ? [text.value, text.value.replaceAll('\n', '\r\n')] : [];
  const forms = [file.bytes, ...texts, ...texts.map((each) => `\ufeff${each}`)];
  return forms.some((form) => sha256(form) === hash);
}
