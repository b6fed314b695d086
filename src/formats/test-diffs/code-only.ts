import type { Excerpt } from './hunks.ts';
import type { Language } from './languages.ts';

const LONG_DELIMITER = /\/\*|\*\/|"""|'''|`/;
const QUOTE = /^['"`]/;

function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
}

/** A hunk can start within a comment or a string. This is where that ends, going by its first delimiter; else 0. */
function endOfOpenProse(text: string): number {
  const found = LONG_DELIMITER.exec(text);
  if (!found || found[0] === '/*') return 0;
  const end = found.index + found[0].length;
  const before = text.slice(0, found.index).trimEnd();
  const endsStatement = /^[ \t;,)]*(?:\n|$)|^\.\w+\(/.test(text.slice(end));
  const opens = found[0] !== '*/' && /(?:[=(,:[]|[=(] ?\w{1,9}|\breturn|\.each)$/.test(before.slice(-20));
  const isInComment = /\/\/|#/.test(text.slice(text.lastIndexOf('\n', found.index) + 1, found.index));
  return endsStatement && !opens && !isInComment ? end : 0;
}

/** The excerpt with spaces in place of its comments and of what its strings hold. Every offset stays. */
export function codeOnly({ lines, startsFile }: Excerpt, { prose }: Language): string {
  const text = lines.join('\n');
  const start = startsFile ? 0 : endOfOpenProse(text);
  const code = text
    .slice(start)
    .replace(prose, (found) =>
      QUOTE.test(found) && found.length > 1
        ? found.charAt(0) + blank(found.slice(1, -1)) + found.slice(-1)
        : blank(found),
    );
  // What is left of a block comment that the hunk neither opens nor closes.
  return blank(text.slice(0, start)) + code.replace(/^[ \t]*\* .*/gm, blank);
}
