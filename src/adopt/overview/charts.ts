// Inline SVG. Sizes are percentages and labels are HTML, so that a chart fits any width and its text keeps its size.
import { htmlText } from '../../report/formats/figures.ts';

export interface ChartPart {
  /** A class that sets `--tone`. */
  tone: string;
  amount: number;
  label: string;
}

export interface ChartRow {
  label: string;
  parts: ChartPart[];
  note: string;
}

const percent = (part: number, whole: number): string => `${((part / whole) * 100).toFixed(2)}%`;

function sumOf(parts: ChartPart[]): number {
  return parts.reduce((sum, { amount }) => sum + amount, 0);
}

function described(parts: ChartPart[]): string {
  return parts.flatMap(({ label, amount }) => (amount > 0 ? `${label}: ${amount}` : [])).join('; ');
}

/** `place` gives a piece's attributes from what lies before it and its own amount. */
function stacked(parts: ChartPart[], place: (before: number, amount: number) => string): string {
  const pieces = parts.map(({ tone, amount }, at) =>
    amount > 0 ? `<rect class="${tone}" ${place(sumOf(parts.slice(0, at)), amount)}/>` : '',
  );
  return pieces.join('');
}

export function stackedBar(parts: ChartPart[], most: number = sumOf(parts)): string {
  const pieces = stacked(
    parts,
    (before, amount) => `x="${percent(before, most)}" width="${percent(amount, most)}" height="100%"`,
  );
  return `<svg class="bar" role="img"><title>${htmlText(described(parts))}</title>${pieces}</svg>`;
}

export function legend(parts: ChartPart[]): string {
  const items = parts.map(({ tone, label, amount }) =>
    amount > 0 ? `<li><i class="${tone}"></i> ${htmlText(label)} <b>${amount}</b></li>` : '',
  );
  return `<ul class="legend">${items.join('')}</ul>`;
}

export function barChart(rows: ChartRow[]): string {
  const most = Math.max(...rows.map(({ parts }) => sumOf(parts)));
  const lines = rows.map(
    ({ label, parts, note }) =>
      `<div>${htmlText(label)}</div>${stackedBar(parts, most)}<div><b>${sumOf(parts)}</b> <span class="muted">${htmlText(note)}</span></div>`,
  );
  return `<div class="chart">${lines.join('\n')}</div>`;
}

/** One column a period, the oldest first. */
export function columnChart(columns: Omit<ChartRow, 'note'>[], unit: string): string {
  const most = Math.max(...columns.map(({ parts }) => sumOf(parts)));
  const drawn = columns.map(({ label, parts }, at) => {
    const across = `x="${percent(at + 0.08, columns.length)}" width="${percent(0.84, columns.length)}"`;
    const pieces = stacked(
      parts,
      (before, amount) => `${across} y="${percent(most - before - amount, most)}" height="${percent(amount, most)}"`,
    );
    return pieces && `<g><title>${htmlText(`${label}. ${described(parts)}`)}</title>${pieces}</g>`;
  });
  const scale = htmlText(`${most} ${unit}`);
  const ends = [columns[0], columns.at(-1)].map((column) => `<span>${htmlText(column?.label ?? '')}</span>`);
  return `<div class="axis">${scale}</div><svg class="columns" role="img" aria-label="Up to ${scale}">${drawn.join('')}</svg><div class="axis">${ends.join('')}</div>`;
}
