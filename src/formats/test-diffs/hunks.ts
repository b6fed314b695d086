/** Consecutive lines of one version of a file. */
export interface Excerpt {
  lines: string[];
  /** For each line, its number in the new file. A removed line has that of the line before the gap. */
  numbers: number[];
  startsFile: boolean;
}

/** What a diff shows of a file before and after the change. */
export interface Excerpts {
  before: Excerpt[];
  after: Excerpt[];
}

const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@/;

export function excerptsOfPatch(patch: string): Excerpts {
  const excerpts: Excerpts = { before: [], after: [] };
  let next = 0;
  const add = (side: Excerpt[], line: string, number: number): void => {
    side.at(-1)?.lines.push(line.slice(1).replace(/^\ufeff/, ''));
    side.at(-1)?.numbers.push(number);
  };
  for (const line of patch.trimEnd().split(/\r?\n/)) {
    const header = HUNK_HEADER.exec(line);
    if (header) {
      next = Number(header[2]);
      excerpts.before.push({ lines: [], numbers: [], startsFile: Number(header[1]) <= 1 });
      excerpts.after.push({ lines: [], numbers: [], startsFile: next <= 1 });
    } else if (line.startsWith('-')) add(excerpts.before, line, Math.max(1, next - 1));
    else if (!line.startsWith('\\')) {
      if (!line.startsWith('+')) add(excerpts.before, line, next);
      add(excerpts.after, line, next++);
    }
  }
  return excerpts;
}

export function wholeFile(text: string): Excerpt {
  return { lines: text.split(/\r?\n/), numbers: [], startsFile: true };
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
