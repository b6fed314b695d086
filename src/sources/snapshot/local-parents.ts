// The command line's parents: fetched with the user's token, and kept in the git folder for when that cannot be done.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileOfBytes } from '../../core/model/files.ts';
import type { ParentAddress } from '../../core/model/policy.ts';
import { orThrow, WarrantError } from '../../core/model/problem.ts';
import { orgPolicyIn } from '../../formats/policy/parent-address.ts';
import { sha256 } from '../../system/hash.ts';
import { writeWhole } from '../../system/write-whole.ts';
import { readRemote, repositoryName } from '../git/remote.ts';
import { type Repository, sharedGitFolder } from '../git/repository.ts';
import { type ParentReply, type ParentSource, remembering } from './policy-chain.ts';

interface KeptParent {
  commit: string;
  fetchedAt: string;
  base64: string;
}

function keptPath({ name }: ParentAddress): string {
  return `warrant/parents/${sha256(name).slice(-32)}.json`;
}

function keep(folder: string, address: ParentAddress, reply: ParentReply): void {
  try {
    if (reply.ok && reply.value.file.bytes && reply.value.file.kind !== 'link') {
      const base64 = Buffer.from(reply.value.file.bytes).toString('base64');
      const kept: KeptParent = { commit: reply.value.commit, fetchedAt: new Date().toISOString(), base64 };
      writeWhole(folder, { [keptPath(address)]: JSON.stringify(kept) });
    } else rmSync(join(folder, keptPath(address)), { force: true });
  } catch {
    // A git folder that cannot be written only means that there is no copy for later.
  }
}

function lastFetched(folder: string, address: ParentAddress, because: string): ParentReply {
  try {
    const { commit, fetchedAt, base64 }: KeptParent = JSON.parse(readFileSync(join(folder, keptPath(address)), 'utf8'));
    const file = fileOfBytes(address.path, Buffer.from(base64, 'base64'));
    return { ok: true, value: { file, commit, offline: { fetchedAt: new Date(fetchedAt).toISOString(), because } } };
  } catch {
    throw new WarrantError({
      cause: `The parent ${address.name} cannot be read: ${because}, and this clone has no copy of it.`,
      fix: 'Run `GITHUB_TOKEN=$(gh auth token) warrant policy` while online. That keeps a copy.',
    });
  }
}

export function localParents(repository: Repository, { offline }: { offline?: boolean } = {}): ParentSource {
  const folder = sharedGitFolder(repository);
  async function read(address: ParentAddress): Promise<ParentReply> {
    const reply = offline
      ? '`--offline` is given'
      : await (await import('../github/token-parents.ts')).fetchWithToken(address);
    if (typeof reply === 'string') return lastFetched(folder, address, reply);
    keep(folder, address, reply);
    return reply;
  }
  async function name(): Promise<string> {
    const found = repositoryName({ remote: await readRemote(repository) }, undefined, process.env.GITHUB_API_URL);
    return found.ok ? found.value : '';
  }
  return remembering({ read, repository: name, isUsersOwn: true, orgPolicy: orThrow(orgPolicyIn(process.env)) });
}
