// The file for the App's secrets. It has a folder of its own, which tells git to ignore it in any repository.
import { randomUUID } from 'node:crypto';
import {
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { WarrantError } from '../../core/model/problem.ts';

export interface SecretFile {
  /** Gives the path under which the text is kept. */
  save(text: string): string;
  discard(): void;
}

export const SECRET_FILE = 'app.env';
const [IGNORE_FILE, IGNORE_ALL] = ['.gitignore', '*\n'];
const ROOM_BYTES = 16 * 1024;

function isUnused(folder: string): boolean {
  return readdirSync(folder).every(
    (name) => name === IGNORE_FILE && readFileSync(join(folder, name), 'utf8') === IGNORE_ALL,
  );
}

export function cannotSave(folder: string, error: unknown, fix: string): WarrantError {
  const cause = `The App's key cannot be saved here (${(error as NodeJS.ErrnoException).code}).`;
  return new WarrantError({ path: folder, cause, fix });
}

/** Takes the room for the file now, since GitHub hands a key over only once. */
export function reserveSecretFile(folder: string): SecretFile {
  const [draft, target] = [join(folder, `${randomUUID()}.env`), join(folder, SECRET_FILE)];
  let isNew = false;
  function discard(): void {
    rmSync(draft, { force: true });
    if (!isUnused(folder)) return;
    rmSync(join(folder, IGNORE_FILE), { force: true });
    if (isNew) rmdirSync(folder);
  }
  try {
    isNew = mkdirSync(folder, { recursive: true, mode: 0o700 }) !== undefined;
    if (!isUnused(folder)) {
      const cause = 'This folder holds files already, and the key of another App may be among them.';
      throw new WarrantError({ path: folder, cause, fix: 'Move it away, or name a new folder with --out.' });
    }
    writeFileSync(join(folder, IGNORE_FILE), IGNORE_ALL);
    writeFileSync(draft, Buffer.alloc(ROOM_BYTES), { flag: 'wx', mode: 0o600, flush: true });
  } catch (error) {
    if (error instanceof WarrantError) throw error;
    if (isNew) discard();
    throw cannotSave(folder, error, 'Check the permissions and the free space, or name another folder with --out.');
  }
  return {
    discard,
    save(text: string): string {
      writeFileSync(draft, text, { flag: 'r+', flush: true });
      truncateSync(draft, Buffer.byteLength(text));
      try {
        // Unlike a rename, a link replaces nothing.
        linkSync(draft, target);
      } catch {
        return draft;
      }
      rmSync(draft);
      return target;
    },
  };
}
