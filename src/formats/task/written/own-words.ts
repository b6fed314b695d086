import { orThrow, WarrantError } from '../../../core/model/problem.ts';
import { type Block, type Document, parseMarkdown } from '../markdown/parse.ts';
import { isPlaceholder, unquoted } from '../markdown/sections.ts';
import { isFooter, isTrailer } from './bots.ts';
import { onlyNamesIssues } from './issue-references.ts';
import { withLabelsApart } from './outline.ts';
import { shownText } from './page.ts';
import { withoutTicks } from './wording.ts';

export type OwnWords = Document & { quotes: Block[]; whole: Document };

/** The stock wording of templates, for when the repository's own is not known. */
const INSTRUCTION =
  /^[*_(]*(?:please (?:include a summary|(?:briefly )?describe|delete options|provide instructions|(?:also )?list any)|(?:briefly )?describe (?:your|the (?:changes?|tests?|bug|problem)|what (?:this pr|you)|how you)\b|a clear and concise description|(?:your|add a|insert|enter) (?:\w+ ){1,2}here\W*$)/i;
const COMMAND = /^(?:[A-Z_]+=|[a-z.][\w./-]*(?: [\w./-]|;|$))/;
/** An issue form's default values and check boxes. */
const FORM_FIELD = /^[ -]*(?:label|value):(.*)/gm;

/** Equal for two lines that differ only in markup, ticks and spacing. */
function keyOf(text: string): string {
  return withoutTicks(text)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\d❌]+/gu, '');
}

/** Fenced commands as a paragraph of one code span. Output and other code give nothing. */
function commandsIn({ text, line }: Document['fenced'][number]): Block[] {
  const lines = text
    .split('\n')
    .map((each) => each.trim())
    .filter((each) => each && !each.startsWith('#'));
  const prompted = lines.filter((each) => each.startsWith('$ ')).map((each) => each.slice(2));
  const commands = (prompted.length ? prompted : lines).join('; ').replaceAll('`', "'");
  if (!COMMAND.test(commands)) return [];
  return [{ kind: 'paragraph', text: `\`${commands}\``, line, quoted: false, depth: 0, fenced: true }];
}

function blocksOf(document: Document): Block[] {
  return [...unquoted(document), ...document.fenced.flatMap(commandsIn)].sort((a, b) => a.line - b.line);
}

function linesOfTemplate(template: string): string[] {
  try {
    const blocks = blocksOf(orThrow(parseMarkdown('', shownText('', template).text))).flatMap(withLabelsApart);
    const fields = [...template.matchAll(FORM_FIELD)].map(([, value = '']) => value);
    return [...blocks.flatMap(({ kind, text }) => (kind === 'heading' ? [] : [text, ...text.split('\n')])), ...fields];
  } catch (error) {
    // A template that is too deep to read makes any description that holds it unreadable too.
    if (error instanceof WarrantError) return [];
    throw error;
  }
}

function withoutLines(block: Block, isNoise: (line: string) => boolean): Block[] {
  if (block.kind === 'heading') return [block];
  const lines = block.text.split('\n').map((line) => (isNoise(withoutTicks(line)) ? '' : line));
  if (lines.every(Boolean)) return [block];
  const first = lines.findIndex((line) => line.trim());
  if (first === -1) return [];
  return [{ ...block, text: lines.slice(first).join('\n').trimEnd(), line: block.line + first }];
}

function isUnfilled(line: string): boolean {
  // In a file list, "..." and "TBD" tell that there is more.
  return isFooter(line) || INSTRUCTION.test(line) || (isPlaceholder(line) && !/^(?:\.{3}|…|tbd)$/i.test(line));
}

/**
 * What the author wrote in a text that `shownText` gave, with labels apart: no quote, template, blank, trailer or footer.
 * Throws a `WarrantError` for a text that cannot be read.
 */
export function ownWords(path: string, text: string, templates: readonly string[]): OwnWords {
  const document = orThrow(parseMarkdown(path, text));
  const stock = new Set(templates.flatMap(linesOfTemplate).map(keyOf));
  stock.delete('');
  const isStock = (words: string): boolean => stock.size > 0 && stock.has(keyOf(words));
  const blocks = blocksOf(document)
    .flatMap((block) =>
      withoutLines(block, (line) => onlyNamesIssues(line) || (block.kind !== 'item' && isTrailer(line))),
    )
    .flatMap(withLabelsApart)
    .filter((block) => block.kind === 'heading' || !isStock(block.text))
    .flatMap((block) => withoutLines(block, (line) => isStock(line) || isUnfilled(line)));
  return { ...document, blocks, whole: document, quotes: document.blocks.filter(({ quoted }) => quoted) };
}
