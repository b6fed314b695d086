// Files that the command line names.
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { StoredFile } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import type { Policy, PresetName } from '../../core/model/policy.ts';
import { orThrow, WarrantError } from '../../core/model/problem.ts';
import { decodeFile } from '../../core/text/decode.ts';
import { readPolicy } from '../../formats/policy/read.ts';

const KINDS = {
  policy: { mostBytes: LIMITS.policyBytes, format: 'YAML' },
  description: { mostBytes: LIMITS.documentBytes, format: 'Markdown' },
};

function givenFile(cwd: string, path: string, kind: keyof typeof KINDS): StoredFile {
  try {
    const { size } = statSync(resolve(cwd, path));
    const bytes = size <= KINDS[kind].mostBytes ? readFileSync(resolve(cwd, path)) : null;
    return { path, kind: 'file', blob: '', size: bytes?.length ?? size, bytes };
  } catch (error) {
    const cause = `The ${kind} cannot be read (${(error as NodeJS.ErrnoException).code}).`;
    throw new WarrantError({ path, cause, fix: `Give the path of a ${KINDS[kind].format} file.` });
  }
}

/** Unlike the base's, a broken one is an error rather than a verdict. */
export function readPolicyFile(cwd: string, path: string, preset?: PresetName): Policy {
  return orThrow(readPolicy(givenFile(cwd, path, 'policy'), preset));
}

export function readDescriptionFile(cwd: string, path: string): string {
  return orThrow(decodeFile(givenFile(cwd, path, 'description')));
}
