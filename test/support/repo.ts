import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { cleanEnv, type Files, PROJECT, writeFiles } from './files.ts';
import { runCliSync } from './warm-cli/index.ts';

export { cleanEnv, type Files, PROJECT };
export const CLI = path.join(PROJECT, 'dist/cli.js');

/** A folder that is removed when the test ends. */
export function tempDir() {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'warrant-test-')));
  onTestFinished(() => fs.rmSync(dir, { recursive: true, force: true }));
  return dir;
}

const COMMIT_ALL = 'git add -A && git -c maintenance.auto=false commit -q --allow-empty -m';

/** A throwaway repository: `files` are committed on `main`, and the branch `change` is checked out. */
export class Repo {
  dir = tempDir();
  /** For the CLI. */
  env: NodeJS.ProcessEnv = cleanEnv;

  constructor(files: Files = {}) {
    this.write({ 'README.md': 'demo\n', ...files });
    this.shell(`git init -q -b main --template= && ${COMMIT_ALL} step && git switch -qc change`);
  }

  /** A large test worker is slow to start a process, and a shell is quick. */
  private shell(line: string, ...args: string[]) {
    execFileSync('sh', ['-c', line, 'sh', ...args], { cwd: this.dir, env: cleanEnv, stdio: 'pipe' });
  }

  git(...args: string[]) {
    return execFileSync('git', args, { cwd: this.dir, env: cleanEnv, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  write(files: Files) {
    writeFiles(this.dir, files);
    return this;
  }

  read(name: string) {
    return fs.readFileSync(path.join(this.dir, name), 'utf8');
  }

  commit(message = 'step') {
    this.shell(`${COMMIT_ALL} "$1"`, message);
    return this;
  }

  /** Runs the built CLI. */
  warrant(...args: string[]) {
    return runCliSync(args, { cwd: this.dir, env: this.env });
  }

  json(...args: string[]) {
    const run = this.warrant(...args, '--format', 'json');
    if (!run.stdout) throw new Error(`warrant ${args[0]} gave exit ${run.status}: ${run.stderr}`);
    return { ...JSON.parse(run.stdout), exit: run.status };
  }

  /** The verdict on the working tree. */
  check(...args: string[]) {
    return this.json('check', ...args);
  }
}
