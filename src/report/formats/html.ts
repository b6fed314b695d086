import { type Line, linesOf, type ReportBlock, type ReportDocument } from '../document.ts';
import { escapeHtml, htmlPage } from './page.ts';
import { plainText, printableRuns } from './runs.ts';

function inline(line: Line): string {
  const parts = printableRuns(line).map(({ text, style, href }) => {
    const safe = escapeHtml(text);
    if (href) return `<a href="${escapeHtml(href)}">${safe}</a>`;
    if (style === 'code' || style === 'strong') return `<${style}>${safe}</${style}>`;
    return style ? `<span class="${style}">${safe}</span>` : safe;
  });
  return parts.join('');
}

function printBlock(block: ReportBlock): string {
  switch (block.type) {
    case 'heading':
      return `<h${block.level}${block.tone ? ` class="${block.tone}"` : ''}>${inline(block.line)}</h${block.level}>`;
    case 'paragraph':
      return `<p${block.small ? ' class="small"' : block.opens ? ' class="opens"' : ''}>${inline(block.line)}</p>`;
    case 'quotation': {
      const lines = block.lines.map(inline);
      return `<blockquote>${lines.length > 1 ? `<ul><li>${lines.join('</li><li>')}</li></ul>` : lines.join('')}</blockquote>`;
    }
    case 'list': {
      const items = block.items.map((lines) => `<li>${lines.map(inline).join('<br>')}</li>`);
      return `<ul${block.tone ? ` class="findings ${block.tone}"` : ''}>\n${items.join('\n')}\n</ul>`;
    }
    case 'table': {
      const head = block.head.map((title) => `<th>${escapeHtml(title)}</th>`).join('');
      const rows = block.rows.map((cells) => `<tr>${cells.map((cell) => `<td>${inline(cell)}</td>`).join('')}</tr>`);
      return `<div class="table"><table>\n<tr>${head}</tr>\n${rows.join('\n')}\n</table></div>`;
    }
    case 'verbatim':
      return `<pre>${escapeHtml(block.lines.map(plainText).join('\n'))}</pre>`;
    case 'fold':
      return `<details><summary>${inline(block.summary)}</summary>\n${block.blocks.map(printBlock).join('\n')}\n</details>`;
  }
}

export function printHtml({ blocks }: ReportDocument): string {
  const [title = []] = blocks.slice(0, 1).flatMap(linesOf);
  return htmlPage({ title: plainText(title), body: blocks.map(printBlock).join('\n') });
}
