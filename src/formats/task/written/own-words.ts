import { orThrow, WarrantError } from '../../../core/model/problem.ts';
import { type Block, type Document, parseMarkdown } from '../markdown/parse.ts';
import { isPlaceholder, unquoted } from '../markdown/sections.ts';
import { isFooter } from './bots.ts';
import { onlyNamesIssues } from './issue-references.ts';
import { withLabelsApart } from './outline.ts';
import { pageOf } from './page.ts';
import { withoutTicks } from './wording.ts';

/** The stock wording of templates, for when the repository's own is not known. */
const INSTRUCTION =
  /^[*_(]*(?:please (?:include|describe|provide|explain|list|delete|add a)|(?:briefly )?describe (?:the|your|what|how|why)|a clear and concise description|(?:your|add a|insert|enter) (?:\w+ ){1,2}here|(?:fixes|closes|resolves):? #(?: ?[([<{]|$))/i;
/** An issue form's default values and check boxes. */
const FORM_FIELD = /^[ -]*(?:label|value):(.*)/gm;

/** Equal for two lines that differ only in markup, ticks and spacing. */
function keyOf(text: string): string {
  return withoutTicks(text)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\d❌]+/gu, '');
}

/** Throws a `WarrantError` for a text that cannot be read. */
export function shownDocument(path: string, text: string): Document {
  const document = orThrow(parseMarkdown(path, text));
  return { ...document, blocks: unquoted(document) };
}

function linesOfTemplate(template: string): string[] {
  try {
    const blocks = shownDocument('', pageOf('', template).text).blocks.flatMap(withLabelsApart);
    const fields = [...template.matchAll(FORM_FIELD)].map(([, value = '']) => value);
    return [...blocks.flatMap(({ kind, text }) => (kind === 'heading' ? [] : [text, ...text.split('\n')])), ...fields];
  } catch (error) {
    // A template that is too deep to read makes any description that holds it unreadable too.
    if (error instanceof WarrantError) return [];
    throw error;
  }
}

function withoutLines(blocks: Block[], isNoise: (line: string) => boolean): Block[] {
  return blocks.flatMap((block): Block[] => {
    if (block.kind === 'heading') return [block];
    const lines = block.text.split('\n').map((line) => (isNoise(line.trim()) ? '' : line));
    const first = lines.findIndex((line) => line.trim());
    if (first === -1) return [];
    return [{ ...block, text: lines.slice(first).join('\n').trimEnd(), line: block.line + first }];
  });
}

/** The blocks that the author wrote, with labels apart: no template, blank, trailer or footer. */
export function ownBlocks({ blocks }: Document, templates: readonly string[]): Block[] {
  const stock = new Set(templates.flatMap(linesOfTemplate).map(keyOf));
  stock.delete('');
  const isStock = (text: string): boolean => stock.size > 0 && stock.has(keyOf(text));
  const signed = blocks.flatMap((block) =>
    // In a list, "Status: …" is the author's sentence.
    withoutLines([block], (line) => onlyNamesIssues(line) || (block.kind === 'paragraph' && isFooter(line))),
  );
  const written = signed.flatMap(withLabelsApart).filter(({ kind, text }) => kind === 'heading' || !isStock(text));
  return withoutLines(
    written,
    (line) =>
      isStock(line) ||
      INSTRUCTION.test(line) ||
      isFooter(line.replace(/[:：].*/, '')) ||
      isPlaceholder(withoutTicks(line)),
  );
}
