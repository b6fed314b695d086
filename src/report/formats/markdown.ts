import type { Line, ReportBlock, ReportDocument } from '../document.ts';
import { fenceFor, inlineMarkdown, inlineMarkdownHtml } from './markdown-inline.ts';
import { plainText } from './runs.ts';

function row(cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}

function stacked(lines: Line[]): string {
  return lines
    .map((line) => inlineMarkdown(line))
    .filter(Boolean)
    .join('<br>');
}

function item(lines: Line[]): string {
  return `- ${stacked(lines)}`;
}

/** Even in a fence, no line may start like a command to the bot or to a job log. */
function fenced(lines: Line[]): string {
  const rows = lines.map(plainText).map((text) => (/^(\/|\uff0f|::)/.test(text.trimStart()) ? `> ${text}` : text));
  const body = rows.join('\n');
  const fence = fenceFor(body, 3);
  return `${fence}text\n${body}\n${fence}`;
}

function printBlock(block: ReportBlock): string {
  switch (block.type) {
    case 'heading':
      return `${'#'.repeat(block.level + 1)} ${inlineMarkdown(block.line)}`;
    case 'paragraph':
      return block.small ? `<sub>${inlineMarkdown(block.line)}</sub>` : inlineMarkdown(block.line);
    case 'quotation':
      return block.lines.map((line) => `> ${block.lines.length > 1 ? item([line]) : inlineMarkdown(line)}`).join('\n');
    case 'list':
      return block.marked ? block.items.map(stacked).join('\n\n') : block.items.map(item).join('\n');
    case 'table': {
      const rows = block.rows.map((cells) => row(cells.map((cell) => inlineMarkdown(cell, true))));
      return [row(block.head), row(block.head.map(() => '---')), ...rows].join('\n');
    }
    case 'verbatim':
      return fenced(block.lines);
    case 'fold':
      return `<details><summary>${inlineMarkdownHtml(block.summary)}</summary>\n\n${printMarkdown(block)}\n</details>`;
  }
}

export function printMarkdown({ blocks }: ReportDocument): string {
  return `${blocks.map(printBlock).join('\n\n')}\n`;
}
