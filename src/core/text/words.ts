import { distance } from 'fastest-levenshtein';

export function count(amount: number, noun: string, plural: string = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** "a, b and c", or "a, b, c and 4 more". */
export function listOf(items: readonly string[], most: number = 3, joiner: string = 'and'): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${joiner} ${shown.at(-1)}`;
}

export function asCode(items: readonly string[]): string {
  return items.map((item) => `\`${item}\``).join(', ');
}

export function nearest<Word extends string>(word: string, known: readonly Word[]): Word | undefined {
  const typed = word.slice(0, 100).normalize('NFKC').toLowerCase();
  const score = (candidate: Word): number => distance(typed, candidate.toLowerCase());
  return known.toSorted((a, b) => score(a) - score(b))[0];
}

/** For a value that no schema has checked. `String` throws on an object with a key named `toString`. */
export function asText(value: unknown): string {
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

export function shorten(text: string, most: number): string {
  if (text.length <= most) return text;
  return `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** One word of a POSIX shell command, safe to paste. */
export function shellWord(word: string): string {
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** Names a look-alike character, which is hard to see and often the real cause. */
export function lookAlikeFix(text: string): string | null {
  const lookAlike = /[：，［］｛｝“”‘’＂\u3000\u00a0]/.exec(text)?.[0];
  if (!lookAlike) return null;
  const code = lookAlike.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return `Replace "${lookAlike}" (U+${code}) on that line with its ASCII form.`;
}
