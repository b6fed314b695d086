/** `text` stands in place of what lies between two offsets of a source. */
export interface SourceEdit {
  from: number;
  to: number;
  text: string;
  /** It is void if it starts inside another edit. */
  yields?: boolean;
}

/** The title of the heading that stands for a rule or a closing tag, either of which ends a section. */
export const BREAK = '---';
export const BREAK_LINE: string = `###### ${BREAK}`;

export function cut(from: number, to: number, text: string = ''): SourceEdit {
  return { from, to, text };
}

/** Line breaks stay, so that line numbers do. Of edits that overlap, only the first puts in its text. */
export function edited(source: string, edits: SourceEdit[]): string {
  let [result, at] = ['', 0];
  for (const { from, to, text, yields } of edits.toSorted((a, b) => a.from - b.from || b.to - a.to)) {
    if (from < at && (yields || to <= at)) continue;
    if (from >= at) result += source.slice(at, from) + text;
    result += source.slice(Math.max(at, from), to).replace(/[^\n]+/g, '');
    at = to;
  }
  return result + source.slice(at);
}
