import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

const SNIFFED_BYTES = 8000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what tells data from text
const UNREADABLE = /[\x01-\x08\x0e-\x1a\x1c-\x1f\x7f\ufffd]+/;
const LEAST_READABLE_SHARE = 0.9;
const SHORTEST_PASSAGE = 64;

/** Git's own test, for a file that `.gitattributes` says nothing about. */
export function isBinaryToGit(bytes: Uint8Array): boolean {
  return bytes.subarray(0, SNIFFED_BYTES).includes(0);
}

/** For measuring only: bytes that cannot be read are replaced, where `decodeBytes` refuses them. */
export function looseText(bytes: Uint8Array): string {
  return new TextDecoder(getBOMEncoding(bytes) ?? undefined).decode(bytes);
}

/** The text in a file. Of data, only longer passages are kept, so that padding a script with noise does not hide it. */
export function readableText(bytes: Uint8Array): string {
  if (!isBinaryToGit(bytes)) return looseText(bytes);
  const text = looseText(bytes).replaceAll('\0', '');
  const passages = text.split(UNREADABLE);
  const readable = passages.reduce((sum, { length }) => sum + length, 0);
  if (readable >= text.length * LEAST_READABLE_SHARE) return text;
  return passages.filter(({ length }) => length >= SHORTEST_PASSAGE).join('\n');
}
