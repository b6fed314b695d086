import type { Line, ReportBlock } from '../document.ts';
import { own } from '../spans.ts';

export interface View {
  /** Nothing can be folded there. */
  terminal: boolean;
}

/** Opens a section. It is lighter than a heading, since many sections are this one line. */
export function lead(title: string, rest: Line = []): ReportBlock {
  return { type: 'paragraph', opens: true, line: [own(title, 'strong'), ...rest] };
}

export function bullets(lines: Line[]): ReportBlock[] {
  return lines.length > 0 ? [{ type: 'list', items: lines.map((line) => [line]) }] : [];
}

/** What a long list has beyond its start. A terminal only counts it. */
export function overflow(summary: Line, blocks: ReportBlock[], { terminal }: View): ReportBlock {
  if (!terminal) return { type: 'fold', summary, blocks };
  return {
    type: 'list',
    tone: 'muted',
    items: [[[own('… '), ...summary, own('; --format json lists them', 'muted')]]],
  };
}
