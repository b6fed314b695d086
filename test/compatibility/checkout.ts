// A built checkout, today's or a release's, used only as its users can use it.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { cleanEnv, PROJECT } from '../support/files.ts';

export const TODAY = PROJECT;

export type Run = { exit: unknown; stdout: string; stderr: string };
export type RunOptions = { cwd?: string; env?: Record<string, string> };

export const readJson = (...parts: string[]) => JSON.parse(fs.readFileSync(path.join(...parts), 'utf8'));

export const commandOf = (checkout: string) => path.join(checkout, readJson(checkout, 'package.json').bin.warrant);

export function libraryOf(checkout: string) {
  return import(pathToFileURL(path.join(checkout, readJson(checkout, 'package.json').exports['.'].default)).href);
}

/** Does not block, since the sandbox answers from this process. */
export function warrant(checkout: string, args: string[], { cwd = os.tmpdir(), env }: RunOptions = {}): Promise<Run> {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [commandOf(checkout), ...args],
      { cwd, env: { ...cleanEnv, ...env } },
      (error, stdout, stderr) => resolve({ exit: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    ).stdin?.end();
  });
}

/** The standard output of a command that must succeed. */
export async function warrantOutput(checkout: string, args: string[], options?: RunOptions): Promise<string> {
  const { exit, stdout, stderr } = await warrant(checkout, args, options);
  if (exit !== 0) throw new Error(`warrant ${args.join(' ')} gave exit ${exit}:\n${stdout}${stderr}`);
  return stdout;
}

export async function warrantJson(checkout: string, args: string[], options?: RunOptions) {
  const { exit, stdout, stderr } = await warrant(checkout, [...args, '--format', 'json'], options);
  if (!stdout) throw new Error(`warrant ${args.join(' ')} gave exit ${exit}:\n${stderr}`);
  return { ...JSON.parse(stdout), exit };
}
