// For tests and for scripts that run without vitest, such as the recorder of a release.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const PROJECT = path.resolve(import.meta.dirname, '../..');

/** null removes a file. */
export type Files = Record<string, string | Buffer | null>;

/** Keeps the machine's git settings and colours out of a test. */
export const cleanEnv = {
  PATH: process.env.PATH,
  NO_COLOR: '1',
  GIT_CONFIG_GLOBAL: os.devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

export function writeFiles(folder: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (content === null) fs.rmSync(file, { recursive: true, force: true });
    else fs.writeFileSync(file, content);
  }
}
