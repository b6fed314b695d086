import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { LIMITS } from '../../core/model/limits.ts';
import type { Policy, PresetName } from '../../core/model/policy.ts';
import { orThrow, WarrantError } from '../../core/model/problem.ts';
import { readPolicy } from '../../formats/policy/read.ts';

/** A policy given on the command line. Unlike the base's, a broken one is an error rather than a verdict. */
export function readPolicyFile(cwd: string, path: string, preset?: PresetName): Policy {
  let [size, bytes]: [number, Uint8Array | null] = [0, null];
  try {
    size = statSync(resolve(cwd, path)).size;
    if (size <= LIMITS.policyBytes) bytes = readFileSync(resolve(cwd, path));
  } catch (error) {
    const cause = `The policy cannot be read (${(error as NodeJS.ErrnoException).code}).`;
    throw new WarrantError({ path, cause, fix: 'Give the path of a YAML file.' });
  }
  return orThrow(readPolicy({ path, kind: 'file', blob: '', size: bytes?.length ?? size, bytes }, preset));
}
