import type { StoredFile } from '../../core/model/files.ts';
import { decodeFile } from '../../core/text/decode.ts';
import { sha256 } from '../../system/hash.ts';

const TICKED_BOX = /(?<=^|\n)([ \t>]*(?:[-*+]|\d{1,9}[.)])[ \t]+)\[[xX-]\](?=[ \t\n*]|$)/g;

function fingerprint(name: string, file: StoredFile): string {
  const text = decodeFile(file);
  if (!text.ok) return `blob:${file.blob}`;
  return sha256(/\.md$/i.test(name) ? text.value.replace(TICKED_BOX, '$1[ ]') : text.value);
}

/** Stored approvals depend on these bytes, which docs/internals/digests.md sets out. A change needs a new version. */
export function planDigest(documents: [name: string, file: StoredFile][]): string {
  const lines = documents.map(([name, file]) => Buffer.from(`${name}\0${fingerprint(name, file)}\n`));
  return sha256(Buffer.concat([Buffer.from('warrant-plan-v1\n'), ...lines.sort(Buffer.compare)]));
}

/** Whether `hash` is that of the file as stored, or with either line ending. */
export function hashMatches(hash: string, file: StoredFile | undefined): boolean {
  if (!file?.bytes) return false;
  const text = decodeFile(file);
  const texts = text.ok ? [text.value, text.value.replaceAll('\n', '\r\n')] : [];
  const forms = [file.bytes, ...texts, ...texts.map((each) => `\ufeff${each}`)];
  return forms.some((form) => sha256(form) === hash);
}
