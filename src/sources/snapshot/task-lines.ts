import { WarrantError } from '../../core/model/problem.ts';
import type { Origin, TaskInChange } from '../../core/model/snapshot.ts';
import { normalised } from '../../core/model/unicode.ts';
import { proseLines } from '../../core/text/prose-lines.ts';
import { sameName, unique } from '../../core/text/words.ts';

/** A `Task: <id> [covers …]` line. */
export interface TaskLine {
  /** An id, or a folder's path. */
  name: string;
  covers: string | null;
}

const NAME = /^[\p{L}\p{N}_.][\p{L}\p{N}_./-]*/u;

function readLine(line: string): TaskLine[] {
  // The id may be set as code, but a whole line of code is an example.
  if (line.startsWith('`')) return [];
  const value =
    /^tasks? ?:(.*)$/i.exec(normalised(line, 'NFKC').replaceAll('`', '').replace(/\s+/g, ' ').trim())?.[1] ?? '';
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

/** null if the text has too many quotes to be read. */
export function taskLinesIn(text: string): TaskLine[] | null {
  if (!/task|ｔａｓｋ/i.test(text)) return [];
  return proseLines(text)?.flatMap((line) => readLine(line.text)) ?? null;
}

function linesOrRefusal(text: string, place: string, fix: string): TaskLine[] {
  const lines = taskLinesIn(text);
  if (lines) return lines;
  throw new WarrantError({ cause: `${place} has too many quotes for its \`Task:\` lines to be read.`, fix });
}

export function taskLinesOf({ body, commits }: Pick<Origin, 'body' | 'commits'>): TaskLine[] {
  return [
    ...linesOrRefusal(body, 'The description', 'Shorten it, or put a blank line after each quote.'),
    ...commits.flatMap(({ message }) => linesOrRefusal(message, 'A commit message', 'Reword it with fewer quotes.')),
  ];
}

/**
 * Equal for two sets of lines that give the same tasks and slices. Naming a task whose plan the change itself
 * writes decides nothing, since it is the change's task anyway.
 */
export function decidingLines(lines: TaskLine[], tasks: TaskInChange[]): string {
  const own = tasks
    .filter(({ task, onBase }) => task.planDigest !== onBase?.planDigest)
    .flatMap(({ task }) => [task.id, task.path]);
  const deciding = lines.filter(({ name, covers }) => covers !== null || !own.some((each) => sameName(each, name)));
  return unique(deciding.map(({ name, covers }) => `${name} ${covers ?? ''}`.toLowerCase()))
    .sort()
    .join('\n');
}
