// All signing and verifying is ssh-keygen's, so keys in files, in an agent and on hardware work alike.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { WarrantError } from '../../core/model/problem.ts';
import { runProcess } from '../../system/run-process.ts';

/** A namespace keeps a signature made for one purpose, such as a git commit, from serving another. */
export interface Message {
  namespace: string;
  text: string;
}

const VERIFY_TIMEOUT_MS = 20_000;
const REFUSED_STATUS = 255;
const INSTALL = 'Install OpenSSH 8.2 or later, and put `ssh-keygen` on the PATH.';

async function inScratchFolder<T>(work: (folder: string) => T | Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'warrant-ssh-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Gives an armoured signature. ssh-keygen keeps the terminal, to ask for a passphrase or a touch. */
export async function signMessage({ namespace, text }: Message, keyFile: string): Promise<string> {
  const fix = 'Give the path of a private SSH key, or of the public half of one that your agent holds.';
  // What was typed is never repeated, since it may be the key itself.
  if (!isFile(keyFile)) throw new WarrantError({ cause: 'There is no file at the path given for the key.', fix });
  return inScratchFolder((folder) => {
    const file = join(folder, 'message');
    writeFileSync(file, text);
    const args = ['-q', '-Y', 'sign', '-n', namespace, '-f', resolve(keyFile), file];
    const { error, status } = spawnSync('ssh-keygen', args, { stdio: ['inherit', 'ignore', 'inherit'] });
    if (error) throw new WarrantError({ cause: '`ssh-keygen`, which signs, cannot be started.', fix: INSTALL });
    if (status !== 0) throw new WarrantError({ path: keyFile, cause: 'ssh-keygen could not sign with this key.', fix });
    return readFileSync(`${file}.sig`, 'utf8').replaceAll('\r', '').trim();
  });
}

/** `publicKey` is a type and its base64. Throws when ssh-keygen gives no answer, which is neither yes nor no. */
export function verifyMessage({ namespace, text }: Message, signature: string, publicKey: string): Promise<boolean> {
  return inScratchFolder(async (folder) => {
    writeFileSync(join(folder, 'signers'), `signer ${publicKey}\n`);
    writeFileSync(join(folder, 'signature'), `${signature}\n`);
    const { PATH, SystemRoot, ProgramData } = process.env;
    const run = await runProcess({
      command: ['ssh-keygen', '-Y', 'verify', '-n', namespace, '-f', 'signers', '-I', 'signer', '-s', 'signature'],
      cwd: folder,
      env: { PATH, SystemRoot, ProgramData },
      stdin: text,
      timeoutMs: VERIFY_TIMEOUT_MS,
    });
    if (run.outcome === 'exited' && run.status === 0 && run.tail.includes(`Good "${namespace}" signature`)) return true;
    if (run.outcome === 'exited' && run.status === REFUSED_STATUS && /verif/i.test(run.tail)) return false;
    const why =
      'cause' in run ? run.cause : `\`ssh-keygen -Y verify\` gave no answer (${run.tail.trim() || run.outcome}).`;
    throw new WarrantError({ cause: `A signature cannot be verified. ${why}`, fix: INSTALL });
  });
}
