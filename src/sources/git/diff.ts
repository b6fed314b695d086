import { allNames, type ChangedFile } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import type { Repository } from './repository.ts';

/** Flags for any diff, so that no setting changes or hides a part of it, as a submodule's `ignore = all` would. */
export const WHOLE_DIFF: readonly string[] = ['--no-ext-diff', '--no-textconv', '--ignore-submodules=none'];

/** Flags for any diff that `parseDiff` is to read. */
export const DIFF_FORMAT: readonly string[] = [
  '-r',
  '-z',
  '--raw',
  '--numstat',
  '--no-abbrev',
  '--find-renames',
  ...WHOLE_DIFF,
];

const STATUS: Record<string, ChangedFile['status']> = { A: 'added', D: 'removed', R: 'renamed' };

/** `fields` is the output split at NUL: a raw record for each file, then its line counts in the same order. */
export function parseDiff(fields: string[]): ChangedFile[] {
  const files: ChangedFile[] = [];
  let at = 0;
  while (fields[at]?.startsWith(':')) {
    const [, , , blob = '', letter = ''] = (fields[at++] as string).split(' ');
    const status = STATUS[letter.charAt(0)] ?? 'modified';
    const previous = status === 'renamed' ? { previousPath: fields[at++] } : {};
    files.push({
      ...previous,
      path: fields[at++] ?? '',
      status,
      blob: status === 'removed' ? null : blob,
      added: 0,
      deleted: 0,
    });
  }
  for (const file of files) {
    const [added, deleted] = (fields[at] ?? '').split('\t');
    // A binary file has "-" for its counts.
    [file.added, file.deleted] = [Number(added) || 0, Number(deleted) || 0];
    at += file.status === 'renamed' ? 3 : 1;
  }
  return files;
}

export async function changedFiles(
  repository: Repository,
  from: string,
  to: string,
  env?: NodeJS.ProcessEnv,
): Promise<ChangedFile[]> {
  return parseDiff((await repository.git(['diff-tree', ...DIFF_FORMAT, from, to], { env })).split('\0'));
}

/** What any system takes on a command line. With more names, git compares every file. */
const MOST_CHARACTERS_OF_NAMES = 24_000;

/** By path, the hunks of these files, as GitHub lists them. */
export async function patchesOf(
  repository: Repository,
  { from, to, files }: { from: string; to: string; files: ChangedFile[] },
  env?: NodeJS.ProcessEnv,
): Promise<Map<string, string>> {
  const names = allNames(files);
  const only = names.join(' ').length > MOST_CHARACTERS_OF_NAMES ? [] : names;
  const output = await repository.git(['diff-tree', ...DIFF_FORMAT, '--patch', from, to, '--', ...only], {
    env: { ...env, GIT_LITERAL_PATHSPECS: '1', GIT_DIFF_OPTS: '--unified=3' },
    settings: [`core.bigFileThreshold=${LIMITS.comparedBytes}`, 'diff.indentHeuristic=true'],
  });
  const start = output.indexOf('\0\0diff --git ');
  const parts = output.slice(start + 2).split(/(?<=\n)(?=diff --git )/);
  // A file that changes its type has two patches under one heading.
  const byHeading = [...new Map(parts.map((part) => [part.split('\n', 1).join(), part])).values()];
  return new Map(
    parseDiff(output.slice(0, start).split('\0')).map(({ path }, at) => {
      const part = byHeading[at] ?? '';
      return [path, part.includes('\n@@') ? part.slice(part.indexOf('\n@@') + 1) : ''];
    }),
  );
}
