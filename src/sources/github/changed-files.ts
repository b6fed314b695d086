import { baseName, type ChangedFile, parentOf } from '../../core/model/files.ts';
import { WarrantError } from '../../core/model/problem.ts';
import type { Objects } from '../../core/model/source.ts';
import { InconsistentReply } from './errors.ts';
import type { PullState } from './pull-state.ts';

export interface ListedFile {
  filename: string;
  previous_filename?: string;
  status: string;
  sha: string | null;
  additions: number;
  deletions: number;
  contents_url?: string | null;
}

const MOST_LISTED = 3000;
const STATUS: Record<string, ChangedFile['status']> = {
  added: 'added',
  copied: 'added',
  removed: 'removed',
  renamed: 'renamed',
};

function refusePartialList(listed: ListedFile[], { changedFiles, headRefOid }: PullState): void {
  if (changedFiles > MOST_LISTED) {
    const cause = `The pull request changes ${changedFiles} files, and GitHub lists no more than ${MOST_LISTED}.`;
    throw new WarrantError({ cause, fix: 'Split it into smaller pull requests; a partial list is never judged.' });
  }
  // A file that changes its type may be listed twice.
  if (listed.length !== changedFiles && new Set(listed.map((file) => file.filename)).size !== changedFiles) {
    throw new InconsistentReply(`${listed.length} files are listed of ${changedFiles} changed`);
  }
  const isOfHead = ({ status, contents_url: url }: ListedFile): boolean =>
    status === 'removed' || (/[?&]ref=([0-9a-f]{40,64})$/.exec(url ?? '')?.[1] ?? headRefOid) === headRefOid;
  if (!listed.every(isOfHead)) throw new InconsistentReply('the files are those of another head');
}

/** The pull request's files as git would give them. */
export async function changedFilesOf(listed: ListedFile[], state: PullState, objects: Objects): Promise<ChangedFile[]> {
  refusePartialList(listed, state);
  // GitHub gives no line counts for a file whose diff is too large, which must not make it small.
  const uncounted =
    state.additions + state.deletions - listed.reduce((sum, file) => sum + file.additions + file.deletions, 0);
  const blobAt = async (path: string): Promise<string> => {
    const entry = (await objects.treeAt({ revision: state.headRefOid, path: parentOf(path) }, 'names')).get(
      baseName(path),
    );
    if (!entry) throw new InconsistentReply(`${path} is listed and is not in the head`);
    return entry.id;
  };
  const convert = async (file: ListedFile): Promise<ChangedFile> => {
    const status = STATUS[file.status] ?? 'modified';
    return {
      path: file.filename,
      ...(status === 'renamed' ? { previousPath: file.previous_filename } : {}),
      status,
      blob: status === 'removed' ? null : file.sha && !/^0+$/.test(file.sha) ? file.sha : await blobAt(file.filename),
      added: file.additions + file.deletions === 0 ? Math.max(0, uncounted) : file.additions,
      deleted: file.deletions,
    };
  };
  return Promise.all(listed.map(convert));
}
