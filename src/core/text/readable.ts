import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

const SNIFFED_BYTES = 8000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what tells data from text
const UNREADABLE = /[\x01-\x08\x0e-\x1a\x1c-\x1f\x7f\ufffd]+/;
const LEAST_READABLE_SHARE = 0.9;
const SHORTEST_PASSAGE = 64;
/** In hexadecimal: `#!`, Windows, ELF, WebAssembly, Java and Mach-O. */
const PROGRAM_START = /^(?:2321|4d5a|7f454c46|0061736d|cafebabe|c[ef]faedfe)/;

/** Git's own test, for a file that `.gitattributes` says nothing about. */
export function isBinaryToGit(bytes: Uint8Array): boolean {
  return bytes.subarray(0, SNIFFED_BYTES).includes(0);
}

export function startsAsProgram(bytes: Uint8Array): boolean {
  return PROGRAM_START.test(Buffer.from(bytes.subarray(0, 4)).toString('hex'));
}

/** For measuring only: bytes that cannot be read are replaced, where `decodeBytes` refuses them. */
export function looseText(bytes: Uint8Array): string {
  return new TextDecoder(getBOMEncoding(bytes) ?? undefined).decode(bytes);
}

/** All of a file as text. Dropping NUL bytes lets UTF-16 without a mark, and UTF-32, be compared line by line. */
export function wholeText(bytes: Uint8Array): string {
  return isBinaryToGit(bytes) ? looseText(bytes).replaceAll('\0', '') : looseText(bytes);
}

function longer(passages: string[]): string {
  return passages.filter(({ length }) => length >= SHORTEST_PASSAGE).join('\n');
}

/** Whether most of the text stands in longer readable passages, as that of a picture or a font does not. */
export function isMostlyText(text: string): boolean {
  return longer(text.replaceAll('\0', '\x01').split(UNREADABLE)).length > text.length / 2;
}

/** The text in a file that may be data: all of it if it is mostly readable, and else its longer passages. */
export function textInData(bytes: Uint8Array): string {
  const text = wholeText(bytes);
  if (!isBinaryToGit(bytes)) return text;
  const passages = text.split(UNREADABLE);
  const readable = passages.reduce((sum, { length }) => sum + length, 0);
  if (readable >= text.length * LEAST_READABLE_SHARE) return text;
  return longer(passages);
}
