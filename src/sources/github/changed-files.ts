import { baseName, type ChangedFile, parentOf } from '../../core/model/files.ts';
import { WarrantError } from '../../core/model/problem.ts';
import type { ChangeContents, Objects } from '../../core/model/source.ts';
import type { GitHub } from './client.ts';
import { forkOf } from './commits.ts';
import { InconsistentReply } from './errors.ts';
import type { PullState } from './pull-state.ts';
import { filesFromTrees } from './tree-files.ts';

export interface ListedFile {
  filename: string;
  previous_filename?: string;
  status: string;
  sha: string | null;
  additions: number;
  deletions: number;
  patch?: string;
  contents_url?: string | null;
}

interface PullAccess {
  github: GitHub;
  state: PullState;
  objects: Objects;
  /** The tip of the base. */
  base: string;
}

const MOST_LISTED = 3000;
const STATUS: Record<string, ChangedFile['status']> = {
  added: 'added',
  copied: 'added',
  removed: 'removed',
  renamed: 'renamed',
};

function refuseTooMany(amount: number): void {
  if (amount <= MOST_LISTED) return;
  const cause = `The pull request changes ${amount} files, and GitHub lists no more than ${MOST_LISTED}.`;
  throw new WarrantError({ cause, fix: 'Split it into smaller pull requests; a partial list is never judged.' });
}

function refuseOtherHead(listed: ListedFile[], { headRefOid }: PullState): void {
  const isOfHead = ({ status, contents_url: url }: ListedFile): boolean =>
    status === 'removed' || (/[?&]ref=([0-9a-f]{40,64})$/.exec(url ?? '')?.[1] ?? headRefOid) === headRefOid;
  if (!listed.every(isOfHead)) throw new InconsistentReply('the files are those of another head');
}

/** A file that changes its type may be listed twice. */
function isWhole(listed: ListedFile[], { changedFiles }: PullState): boolean {
  return listed.length === changedFiles || new Set(listed.map((file) => file.filename)).size === changedFiles;
}

function asChangedFile(file: ListedFile): ChangedFile {
  const status = STATUS[file.status] ?? 'modified';
  return {
    path: file.filename,
    ...(status === 'renamed' ? { previousPath: file.previous_filename } : {}),
    status,
    blob: status !== 'removed' && file.sha && !/^0+$/.test(file.sha) ? file.sha : null,
    added: file.additions,
    deleted: file.deletions,
  };
}

async function withBlob(file: ChangedFile, { objects, state }: PullAccess): Promise<ChangedFile> {
  const { path, status, blob } = file;
  if (blob || status === 'removed') return file;
  const folder = await objects.treeAt({ revision: state.headRefOid, path: parentOf(path) }, 'names');
  const entry = folder.get(baseName(path));
  if (!entry) throw new InconsistentReply(`${path} is listed and is not in the head`);
  return { ...file, blob: entry.id };
}

/** The pull request's files as git would give them, and the way to their content. */
export async function changedFilesOf(
  listed: ListedFile[],
  access: PullAccess,
): Promise<{ files: ChangedFile[]; contents: ChangeContents }> {
  const { github, state, objects, base } = access;
  const head = state.headRefOid;
  if (listed.length >= MOST_LISTED) refuseTooMany(state.changedFiles);
  refuseOtherHead(listed, state);
  let forking: Promise<string> | undefined;
  const fork = (): Promise<string> => {
    forking ??= forkOf(github, base, head);
    return forking;
  };
  const patches = new Map(listed.flatMap(({ filename, patch }) => (patch ? [[filename, patch] as const] : [])));
  const given = listed.map(asChangedFile);
  const files = isWhole(listed, state)
    ? await Promise.all(given.map((file) => withBlob(file, access)))
    : await filesFromTrees(objects, { fork: await fork(), head }, given);
  refuseTooMany(files.length);
  return { files, contents: { objects, fork, patches } };
}
