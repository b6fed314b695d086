export type FactRole = 'conclusion' | 'id' | 'path' | 'count' | 'command';

export interface Fact {
  role: FactRole;
  value: string;
}

export type Tone = 'good' | 'bad' | 'pending' | 'muted';
/** A `reference` is an issue's number from the verdict's own data, which GitHub may link. */
export type Style = Tone | 'code' | 'strong' | 'reference';

/** Polish may mask our `own` words, may mask or cut a `quote`, and keeps a fact whole or leaves it out. */
export interface Span {
  kind: 'own' | 'quote' | FactRole;
  text: string;
  style?: Style;
  href?: string;
}

export type Line = Span[];

export type ReportBlock = {
  /** Kept when everything else has to go. */
  essential?: boolean;
} & (
  | { type: 'heading'; level: 1 | 2 | 3; line: Line; tone?: Tone }
  /** One that `opens` a section is set apart from what is above it. */
  | { type: 'paragraph'; line: Line; opens?: boolean; small?: boolean }
  /** Somebody else's words. Several lines make a list. */
  | { type: 'quotation'; lines: Line[] }
  /** An item's first line leads it. With a `tone`, the items are findings, each set apart. `marked` ones need no bullet. */
  | { type: 'list'; items: Line[][]; tone?: Tone; marked?: boolean }
  /** The first two columns are short. A `whole` table keeps every row. */
  | { type: 'table'; head: string[]; rows: Line[][]; whole?: boolean }
  /** What is `toPaste` is never indented, since Markdown would read that as code. */
  | { type: 'verbatim'; lines: Line[]; toPaste?: boolean }
  | { type: 'fold'; summary: Line; blocks: ReportBlock[] }
);

/** What Generation yields: content, with no format's syntax in it. */
export interface ReportDocument {
  blocks: ReportBlock[];
}

export function isFact(span: Span): span is Span & { kind: FactRole } {
  return span.kind !== 'own' && span.kind !== 'quote';
}

export function textOf(line: Line): string {
  return line.map((span) => span.text).join('');
}

export function linesOf(block: ReportBlock): Line[] {
  switch (block.type) {
    case 'heading':
    case 'paragraph':
      return [block.line];
    case 'list':
      return block.items.flat();
    case 'table':
      return block.rows.flat();
    case 'quotation':
    case 'verbatim':
      return block.lines;
    case 'fold':
      return [block.summary, ...block.blocks.flatMap(linesOf)];
  }
}

export function mapLines(block: ReportBlock, change: (line: Line) => Line): ReportBlock {
  switch (block.type) {
    case 'heading':
    case 'paragraph':
      return { ...block, line: change(block.line) };
    case 'list':
      return { ...block, items: block.items.map((item) => item.map(change)) };
    case 'table':
      return { ...block, rows: block.rows.map((row) => row.map(change)) };
    case 'quotation':
    case 'verbatim':
      return { ...block, lines: block.lines.map(change) };
    case 'fold':
      return { ...block, summary: change(block.summary), blocks: block.blocks.map((inner) => mapLines(inner, change)) };
  }
}

export function factsOf({ blocks }: ReportDocument): Fact[] {
  const facts: Fact[] = [];
  for (const line of blocks.flatMap(linesOf)) {
    for (const span of line) if (isFact(span)) facts.push({ role: span.kind, value: span.text });
  }
  return facts;
}
