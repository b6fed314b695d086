import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { StoredFile } from '../model/files.ts';
import { formatBytes, LIMITS } from '../model/limits.ts';
import { type Parsed, refused } from '../model/problem.ts';

/** Text without a BOM and with LF line ends, from UTF-8 or from UTF-16 that has a BOM. */
export function decodeBytes(path: string, bytes: Uint8Array): Parsed<string> {
  const fix = 'Save it as UTF-8 text.';
  let text: string;
  try {
    // Fatal, since two files that differ only in bytes that cannot be read must not get one digest.
    text = new TextDecoder(getBOMEncoding(bytes) ?? undefined, { fatal: true }).decode(bytes);
  } catch {
    return refused({ path, cause: 'The file is binary, or text in an encoding other than UTF-8.', fix });
  }
  if (text.includes('\0')) return refused({ path, cause: 'The file is binary: it holds a NUL byte.', fix });
  return {
    ok: true,
    value: text.replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length))),
  };
}

export function decodeFile(file: StoredFile, maxBytes: number = LIMITS.documentBytes): Parsed<string> {
  const { path } = file;
  if (file.kind === 'link' || file.kind === 'submodule') {
    return refused({
      path,
      cause: `This is a ${file.kind}, which is never followed.`,
      fix: 'Put a regular file there.',
    });
  }
  if (file.size > maxBytes) {
    const cause = `The file has ${file.size} bytes, over the limit of ${formatBytes(maxBytes)}.`;
    return refused({ path, cause, fix: 'Shorten it, or move the bulk to another file.' });
  }
  if (!file.bytes) return refused({ path, cause: 'The file could not be read.', fix: 'Check it, then try again.' });
  return decodeBytes(path, file.bytes);
}
