import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { baseName, parentOf } from '../core/model/files.ts';
import type { Task } from '../core/model/task.ts';
import type { NameContext, SourceTitle } from '../core/model/test-result.ts';
import { unique } from '../core/text/words.ts';
import { GitError, type Repository } from '../sources/git/repository.ts';
import { isArchive } from '../sources/snapshot/task-roots.ts';

const JOINING_SOURCES = [
  '*.js',
  '*.[cm]js',
  '*.jsx',
  '*.ts',
  '*.[cm]ts',
  '*.tsx',
  '*_spec.rb',
  '*_test.dart',
  '*.scala',
  '*_test.go',
];
const QUOTES = ["'", '"', '`'];

function foldersIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? [entry.name] : []));
  } catch {
    // A sparse checkout may lack it, and most projects have no archive.
    return [];
  }
}

function tasksBeside(root: string, { path }: Task): string[] {
  const parent = parentOf(path);
  const tasks = join(root, isArchive(parent) ? parentOf(parent) : parent);
  const archived = foldersIn(join(tasks, 'archive')).map((name) => name.replace(/^\d{4}-\d{2}-\d{2}-/, ''));
  return [...foldersIn(tasks), ...archived].filter((name) => name !== baseName(path) && !isArchive(name));
}

async function quotedInSource(repository: Repository, names: string[]): Promise<SourceTitle[]> {
  if (names.length === 0) return [];
  const input = names.flatMap((name) => QUOTES.map((quote) => `${quote}${name}${quote}\n`)).join('');
  const args = ['grep', '--untracked', '--no-recurse-submodules', '--no-color', '-IFoHz', '-f', '-', '--'];
  const found = await repository.git([...args, ...JOINING_SOURCES], { input }).catch((error: unknown) => {
    if (error instanceof GitError && error.status === 1) return '';
    throw error;
  });
  return unique(found.split('\n').filter(Boolean)).map((line) => {
    // Git's settings may put a line and a column between the two.
    const fields = line.split('\0');
    return { title: (fields.at(-1) as string).slice(1, -1), file: fields[0] as string };
  });
}

export async function nameContext(repository: Repository, task: Task): Promise<NameContext> {
  const names = unique(task.criteria.flatMap(({ testNames }) => testNames));
  return { otherTasks: tasksBeside(repository.root, task), titles: await quotedInSource(repository, names) };
}
