import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { commandMessage, type SignedFields, writeComment } from '../../../src/trust/signing/command-format.ts';
import { signMessage } from '../../../src/trust/signing/ssh-keygen.ts';
import type { Sandbox } from '../../sandbox/index.ts';
import { CLI, cleanEnv, tempDir } from '../../support/repo.ts';

export type SshKey = { file: string; line: string };

export function sshKey(type = 'ed25519'): SshKey {
  const file = path.join(tempDir(), 'key');
  execFileSync('ssh-keygen', ['-q', '-t', type, '-N', '', '-C', 'a comment', '-f', file], { env: cleanEnv });
  return { file, line: fs.readFileSync(`${file}.pub`, 'utf8').trim() };
}

export function signersYaml(keys: Record<string, SshKey>) {
  return `signers: ${JSON.stringify(Object.fromEntries(Object.entries(keys).map(([login, key]) => [login, key.line])))}\n`;
}

export async function signedComment(key: SshKey, fields: SignedFields) {
  return writeComment({ ...fields, signature: await signMessage(commandMessage(fields), key.file) });
}

/** Runs the built CLI without blocking, since the sandbox answers from this process. */
export function warrant(args: string[], env: Record<string, string> = {}) {
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    const options = { cwd: tempDir(), env: { ...cleanEnv, ...env } };
    execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ).stdin?.end();
  });
}

export const tokenOf = (github: Sandbox, user: string) => ({ GITHUB_API_URL: github.url, GITHUB_TOKEN: user });
