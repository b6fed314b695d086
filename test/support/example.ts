import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { PROJECT, writeFiles } from './files.ts';

export { PROJECT };

export const TASK = 'docs/working/TASK-0042';

export function filesIn(folder: string): Record<string, string> {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(
    files.map((name) => [name.replaceAll(path.sep, '/'), fs.readFileSync(path.join(folder, name), 'utf8')]),
  );
}

/** The example project before the change, with its policy. */
export const BASE = filesIn(path.join(PROJECT, 'examples/token-expiry/base'));

/** A standard change with its plan, reviews and handoff, and no approval or evidence yet. */
export const CHANGE = filesIn(path.join(PROJECT, 'examples/token-expiry/change'));

/** `CHANGE` without its external review. */
export const UNREVIEWED = Object.fromEntries(
  Object.entries(CHANGE).filter(([name]) => !name.endsWith('review-external.md')),
);

/**
 * The approval and the evidence that the built CLI writes for a change. Digests depend on content alone, so they
 * hold in any repository with the same files.
 */
export function recordsFor(base: Record<string, string>, change: Record<string, string>): Record<string, string> {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'warrant-example-'));
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: os.devNull };
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd, env, stdio: 'pipe' });
  try {
    writeFiles(cwd, base);
    run('git', 'init', '-q', '-b', 'main');
    run('git', 'add', '-A');
    run('git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'base');
    writeFiles(cwd, change);
    run(process.execPath, path.join(PROJECT, 'dist/cli.js'), 'approve', TASK, '--by', 'reviewer-a');
    run(process.execPath, path.join(PROJECT, 'dist/cli.js'), 'verify', TASK);
    const names = [`${TASK}/approvals/c3.json`, `${TASK}/evidence/run.json`];
    return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(cwd, name), 'utf8')]));
  } finally {
    fs.rmSync(cwd, { recursive: true, force: true });
  }
}

let finished: Record<string, string> | undefined;

/** `CHANGE` with nothing left to do but a Brain's approval on GitHub. */
export function finishedChange(): Record<string, string> {
  finished ??= { ...CHANGE, ...recordsFor(BASE, CHANGE) };
  return finished;
}
