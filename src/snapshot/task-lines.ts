import type { Origin } from '../model/snapshot.ts';
import { proseLines } from '../text/prose-lines.ts';

/** A `Task: <id> [covers …]` line. */
export interface TaskLine {
  /** An id, or a folder's path. */
  name: string;
  covers: string | null;
}

const NAME = /^[\p{L}\p{N}_.][\p{L}\p{N}_./-]*/u;

function readLine(line: string): TaskLine[] {
  const value =
    /^tasks? ?:(.*)$/i.exec(line.normalize('NFKC').replaceAll('`', '').replace(/\s+/g, ' ').trim())?.[1] ?? '';
  const coversAt = value.search(/ covers\b/i);
  const covers =
    coversAt === -1
      ? null
      : value
          .slice(coversAt + ' covers'.length)
          .replace(/^:/, '')
          .trim();
  const parts = (coversAt === -1 ? value : value.slice(0, coversAt)).split(/[,、]/).map((part) => part.trim());
  const found: TaskLine[] = [];
  for (const part of parts) {
    const word = NAME.exec(part)?.[0] ?? '';
    const rest = part.slice(word.length);
    // "Task: fix the login" and "Task: https://…" are prose, while "Task: TASK-42 (login)" names a task.
    if (!word || (rest && !(/[\d-]/.test(word) && /^[ :(]/.test(rest)))) break;
    found.push({ name: word.replace(/(?<!\.)\.$|\/$/, ''), covers });
    if (rest) break;
  }
  return found;
}

export function taskLinesIn(text: string): TaskLine[] {
  if (!/task|ｔａｓｋ/i.test(text)) return [];
  return proseLines(text).flatMap((line) => readLine(line.text));
}

export function taskLinesOf({ body, commits }: Pick<Origin, 'body' | 'commits'>): TaskLine[] {
  return [body, ...commits.map((commit) => commit.message)].flatMap(taskLinesIn);
}

/** Equal for two texts that name the same tasks and slices. */
export function taskLinesKey(lines: TaskLine[]): string {
  return [...new Set(lines.map(({ name, covers }) => `${name} ${covers ?? ''}`.toLowerCase()))].sort().join('\n');
}
