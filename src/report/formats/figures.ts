// What the pages of figures share: the replay's and the overview's.
import { printable } from '../../core/text/printable.ts';
import { escapeHtml } from './page.ts';

/** `i` is a patch of `--tone`. `.tiles` holds large figures, and `.chart` rows of label, bar and figure. */
export const FIGURES_CSS = `
i { display: inline-block; background: var(--tone); print-color-adjust: exact; }
.tiles { display: flex; flex-wrap: wrap; gap: .8rem; margin: 1.2rem 0; }
.tiles div { flex: 1 1 9rem; padding: .7rem 1rem; border-radius: 6px; background: var(--panel); }
.tiles b { display: block; font-size: 1.9rem; line-height: 1.2; }
.chart { display: grid; grid-template-columns: 11rem minmax(3rem, 1fr) 15rem; gap: .45rem .8rem; align-items: center; }`;

export function htmlText(untrusted: string): string {
  return escapeHtml(printable(untrusted));
}

export function htmlSentence(untrusted: string): string {
  return htmlText(untrusted).replace(/`([^`]+)`/g, '<code>$1</code>');
}

/** The cells are HTML. */
export function htmlTable(head: string[], rows: string[][], kind?: string): string {
  const line = (tag: string, cells: string[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('')}</tr>`;
  const lines = [line('th', head), ...rows.map((cells) => line('td', cells))];
  return `<div class="table${kind ? ` ${kind}` : ''}"><table>${lines.join('\n')}</table></div>`;
}
