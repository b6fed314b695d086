// Files whose size a count of lines does not show.
import { createHash } from 'node:crypto';

export const statements = (amount: number, tag = 'row') =>
  Array.from({ length: amount }, (_, index) => `INSERT INTO t VALUES ('${tag}', ${index});\r\n`).join('');

export const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

export const minified = (functions: number, tag = 'f') =>
  Array.from({ length: functions }, (_, index) => `function ${tag}${index}(a){return a*${index}}`).join(';');

/** The same random-looking bytes for the same seed, with a NUL first. */
export const noise = (bytes: number, seed = 'a') =>
  Buffer.concat([Buffer.from([0]), createHash('shake256', { outputLength: bytes }).update(seed).digest()]);

export const submodule = (digit: string) => ({ content: digit.repeat(40), mode: '160000' });
