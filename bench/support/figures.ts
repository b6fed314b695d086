export function amount(value: number, unit: string = ''): string {
  return `${Math.round(value).toLocaleString('en-US')} ${unit}`.trim();
}

export function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [line(header), `|${'---|'.repeat(header.length)}`, ...rows.map(line)].join('\n');
}

function target(what: string, measured: string, wanted: string, met: boolean): string[] {
  return [what, met ? measured : `**${measured}: missed**`, wanted];
}

export function timesAtMost(what: string, ratio: number, most: number): string[] {
  return target(what, `${ratio.toFixed(2)} times`, `at most ${most}`, ratio <= most);
}

export function atMost(what: string, value: number, most: number): string[] {
  return target(what, amount(value), `at most ${most}`, value <= most);
}

export function under(what: string, value: number, limit: number, unit: string): string[] {
  return target(what, amount(value, unit), `under ${limit}`, value < limit);
}

/** The method and raw figures of a benchmark, then how they stand against its targets. */
export function section(paragraphs: string[], targets: string[][] = []): string {
  const verdicts = targets.length > 0 ? [table(['', 'Measured', 'Target'], targets)] : [];
  return [...paragraphs, ...verdicts].join('\n\n');
}
