import { normalised } from '../../core/model/unicode.ts';
import { oneLine } from '../../formats/task/markdown/inline.ts';
import type { Line, ReportBlock } from '../../report/document.ts';
import { fact, own, sentence } from '../../report/spans.ts';

/** A Maid's text on one line. What it sets as code is a fact, since a masked test name would name no test. */
export function said(text: string): Line {
  // A line that ends in a colon reads as a heading.
  const line = sentence(oneLine(text).replace(/[:：]$/, '$&…'));
  return line.map((span) => (span.style === 'code' && span.kind === 'quote' ? { ...span, kind: 'id' } : span));
}

export function path(text: string): Line {
  return [fact('path', text.trim(), 'code')];
}

export function heading(title: string): ReportBlock {
  return { type: 'heading', level: 1, line: [own(title)] };
}

/** A reader takes meaning from how a line opens, as in `Mode: light`, so an opening that could have any follows ours. */
export function guarded(label: string, text: string): Line {
  const isPlain = /^\p{L}/u.test(text) && !normalised(text, 'NFKC').includes(':');
  return isPlain ? said(text) : [own(`${label}: `), ...said(text)];
}

export function prose(title: string, text: string, label: string = title): ReportBlock[] {
  return [heading(title), { type: 'paragraph', line: guarded(label, text) }];
}

/** With no items, the section says `whenEmpty` or is left out. */
export function section(title: string, items: Line[], whenEmpty?: string): ReportBlock[] {
  if (items.length > 0) return [heading(title), { type: 'list', items: items.map((line) => [line]) }];
  return whenEmpty ? [heading(title), { type: 'paragraph', line: [own(whenEmpty)] }] : [];
}

export function notes(texts: string[] = []): Line[] {
  return texts.map((text) => guarded('Note', text));
}

export function steps(texts: string[] = []): Line[] {
  return texts.map((text, index) => [own(`Step ${index + 1}: `), ...said(text)]);
}

/** Marks a page as a Maid's word, so that no reader takes it for a decision. */
export function caveat(text: string): ReportBlock {
  return { type: 'paragraph', line: [own(text)] };
}
