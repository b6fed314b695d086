import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { LIMITS } from '../../core/model/limits.ts';
import { orThrow, WarrantError } from '../../core/model/problem.ts';
import { decodeFile } from '../../core/text/decode.ts';

/** A pull request's description, from a file that the command line names. */
export function readDescriptionFile(cwd: string, path: string): string {
  let [size, bytes]: [number, Uint8Array | null] = [0, null];
  try {
    size = statSync(resolve(cwd, path)).size;
    if (size <= LIMITS.documentBytes) bytes = readFileSync(resolve(cwd, path));
  } catch (error) {
    const cause = `The description cannot be read (${(error as NodeJS.ErrnoException).code}).`;
    throw new WarrantError({ path, cause, fix: 'Give the path of a Markdown file.' });
  }
  return orThrow(decodeFile({ path, kind: 'file', blob: '', size: bytes?.length ?? size, bytes }));
}
