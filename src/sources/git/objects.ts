import { cannotStartGit, GitError, startGit } from './repository.ts';

export interface GitObject {
  id: string;
  type: string;
  size: number;
  /** Empty when only `describe` was asked. */
  bytes: Buffer;
}

type Ask = (name: string) => Promise<GitObject | null>;

/** Two long-lived git processes that answer any number of questions. null means that there is no such object. */
export interface ObjectStore {
  describe: Ask;
  load: Ask;
  close(): void;
}

interface Waiter {
  resolve(object: GitObject | null): void;
  reject(error: Error): void;
}

const HEADER = /^([0-9a-f]{40,64}) (\w+) (\d+)$/;

/** Cuts the output of `git cat-file` into objects, joining a large one's chunks only once. */
function objectParser(withContent: boolean, emit: (object: GitObject | null) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let [held, needed] = [0, 0];
  return (chunk: Buffer): void => {
    chunks.push(chunk);
    held += chunk.length;
    if (held < needed) return;
    let rest = Buffer.concat(chunks);
    needed = 0;
    for (let end = rest.indexOf(10); end !== -1; end = rest.indexOf(10)) {
      const [, id, type = '', size] = HEADER.exec(rest.toString('latin1', 0, end)) ?? [];
      const length = end + 1 + (id && withContent ? Number(size) + 1 : 0);
      if (rest.length < length) {
        needed = length;
        break;
      }
      emit(id ? { id, type, size: Number(size), bytes: rest.subarray(end + 1, length - 1) } : null);
      rest = rest.subarray(length);
    }
    [chunks, held] = [[rest], rest.length];
  };
}

function startBatch(root: string, flag: string, env: NodeJS.ProcessEnv): { ask: Ask; close(): void } {
  const args = ['cat-file', flag];
  const child = startGit(root, args, env);
  const waiters = new Map<number, Waiter>();
  let [asked, answered, unsent, stderr] = [0, 0, '', ''];
  let failure: Error | null = null;
  const fail = (error: Error): void => {
    failure ??= error;
    for (const waiter of waiters.values()) waiter.reject(failure);
  };
  const answer = (object: GitObject | null): void => {
    waiters.get(answered)?.resolve(object);
    waiters.delete(answered++);
  };
  const send = (): void => {
    child.stdin.write(unsent);
    unsent = '';
  };
  child.stdout.on('data', objectParser(flag === '--batch', answer));
  child.stderr.on('data', (chunk: Buffer) => {
    stderr += chunk;
  });
  child.on('error', (error) => fail(cannotStartGit(error)));
  child.on('close', (status) => fail(new GitError(args, status, stderr)));
  const ask: Ask = (name) =>
    new Promise((resolve, reject) => {
      if (failure) return reject(failure);
      if (/[\n\r\0]/.test(name)) return resolve(null);
      waiters.set(asked++, { resolve, reject });
      if (!unsent) process.nextTick(send);
      unsent += `${name}\n`;
    });
  return { ask, close: (): void => void child.stdin.end() };
}

export function openObjectStore(root: string, env: NodeJS.ProcessEnv = {}): ObjectStore {
  const headers = startBatch(root, '--batch-check', env);
  const contents = startBatch(root, '--batch', env);
  return {
    describe: headers.ask,
    load: contents.ask,
    close: (): void => {
      headers.close();
      contents.close();
    },
  };
}
