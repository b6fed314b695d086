import type { StoredFile } from '../../core/model/files.ts';
import { LIMITS } from '../../core/model/limits.ts';
import type { Problem } from '../../core/model/problem.ts';
import { decodeFile } from '../../core/text/decode.ts';
import { lookAlikeFix, shorten } from '../../core/text/words.ts';

export interface OwnerRule {
  line: number;
  /** As written, with its backslashes. */
  pattern: string;
  /** With none, the files have no owner. */
  owners: string[];
}

export interface CodeOwners {
  path: string;
  rules: OwnerRule[];
  /** Why the file cannot be read at all. */
  faults: Problem[];
  skippedLines: Problem[];
}

type LineFault = Pick<Problem, 'cause' | 'fix'>;

const OWNER = /^(?:@\w[\w-]*(?:\/\w[\w.-]*)?|[\w.%+'-]+@[a-z\d-]+(?:\.[a-z\d-]+)+)$/i;
const LONGEST_WORD = 4096;
const SHOWN_CHARACTERS = 80;

function patternFault(pattern: string): LineFault | null {
  if (pattern.startsWith('!'))
    return { cause: 'CODEOWNERS has no `!`', fix: 'To leave files without an owner, give their pattern alone.' };
  if (pattern.startsWith('\\#'))
    return { cause: 'a pattern cannot start with `\\#`', fix: 'Start it with `/` or `**/`.' };
  const unescaped = pattern.replace(/\\./gs, '_');
  if (/[[\]]/.test(unescaped)) {
    const fix = 'Write a line for each choice, or `\\[` and `\\]` for the brackets in a name.';
    return { cause: 'CODEOWNERS has no `[…]`', fix };
  }
  if (unescaped.includes('***')) return { cause: 'its pattern has three stars in a row', fix: 'Write `*` or `**`.' };
  return unescaped.endsWith('\\') ? { cause: 'its pattern ends in a backslash', fix: 'Use `/` in paths.' } : null;
}

function ownerFault(owners: string[]): LineFault | null {
  const word = owners.find((owner) => owner.length > LONGEST_WORD || !OWNER.test(owner));
  if (word === undefined) return null;
  const fix = 'Write `@login`, `@org/team` or an address, with spaces between them. In a path, write a space as `\\ `.';
  return { cause: `"${shorten(word, SHOWN_CHARACTERS)}" is no owner`, fix: lookAlikeFix(word) ?? fix };
}

/** The first white space that no backslash escapes. */
function patternEnd(text: string): number {
  for (const { 0: found, index } of text.matchAll(/\\.|\s/gs)) if (found.length === 1) return index;
  return text.length;
}

/** By GitHub's rules: a line with any fault is skipped whole, and the others still count. */
export function readCodeOwners(file: StoredFile): CodeOwners {
  const { path } = file;
  const read: CodeOwners = { path, rules: [], faults: [], skippedLines: [] };
  const text = decodeFile(file, LIMITS.ownersBytes);
  if (!text.ok) return { ...read, faults: text.problems };
  for (const [index, row] of text.value.split('\n').entries()) {
    const [words, line] = [row.trimStart(), index + 1];
    if (words === '' || words.startsWith('#')) continue;
    const pattern = words.slice(0, patternEnd(words));
    const owners = words.slice(pattern.length).replace(/#.*/s, '').match(/\S+/g) ?? [];
    const fault =
      pattern.length > LONGEST_WORD
        ? { cause: 'its pattern is longer than any path', fix: 'Shorten it.' }
        : (patternFault(pattern) ?? ownerFault(owners));
    if (fault) read.skippedLines.push({ path, line, cause: `This line is skipped: ${fault.cause}.`, fix: fault.fix });
    else read.rules.push({ line, pattern, owners });
  }
  return read;
}
