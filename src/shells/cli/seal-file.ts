import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { WarrantError } from '../../core/model/problem.ts';
import { listOf } from '../../core/text/words.ts';
import { openRepository } from '../../sources/git/repository.ts';
import { writeWhole } from '../../system/write-whole.ts';
import { readKeyFile } from '../../trust/seal/keys.ts';
import { type Sealer, sealerFor } from '../../trust/seal/statement.ts';

export interface SealRequest {
  seal?: string;
  key?: string;
  head?: string;
  pr?: string;
}

function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : resolve(path);
}

/** The seal of an earlier run is no reason to refuse the next. */
async function refuseUncommitted(sealFile: string): Promise<void> {
  const { git, root } = await openRepository(process.cwd());
  const args = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules=none'];
  const entries = (await git(args, { env: { GIT_OPTIONAL_LOCKS: '0' } })).split('\0').filter(Boolean);
  const paths = entries.map((entry) => entry.slice(3)).filter((path) => join(root, path) !== realPath(sealFile));
  if (paths.length === 0) return;
  throw new WarrantError({
    cause: `A seal is about a commit, and the working tree differs from HEAD in ${listOf(paths)}.`,
    fix: 'Commit the changes, or add `--head HEAD` to seal what is committed.',
  });
}

/** Checks all that `warrant check --seal` needs before anything is judged, and gives what writes the file. */
export async function prepareSeal({
  seal,
  key,
  head,
  pr,
}: SealRequest): Promise<(...sealed: Parameters<Sealer>) => void> {
  if (!seal || !key)
    throw new WarrantError({
      cause: 'Sealing needs a file and a key.',
      fix: 'Give both `--seal FILE` and `--key KEY`.',
    });
  const sealer = sealerFor(readKeyFile(key, 'private', '--key'));
  if (realPath(seal) === realPath(key))
    throw new WarrantError({ cause: 'The seal would overwrite its key.', fix: 'Give `--seal` another file.' });
  if (head === undefined && pr === undefined) await refuseUncommitted(seal);
  return (...sealed: Parameters<Sealer>): void =>
    writeWhole(dirname(resolve(seal)), { [basename(seal)]: sealer(...sealed).text });
}
