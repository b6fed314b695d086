import { printable } from '../../core/text/printable.ts';
import { fenceFor } from '../../report/formats/markdown-inline.ts';

export const SLOT: RegExp = /\{\{ ?(\w{1,40}) ?\}\}/g;

/** Fills `{{slots}}` in one pass, so a value is never read as a template. A line whose slot is null is left out. */
export function fill(template: string, values: Record<string, string | null> = {}): string {
  const known = new Map(Object.entries(values));
  return template
    .split('\n')
    .filter((line) => ![...line.matchAll(SLOT)].some(([, name = '']) => known.get(name) === null))
    .join('\n')
    .replace(SLOT, (slot, name: string) => known.get(name) ?? slot)
    .trim();
}

/** Untrusted text under our own heading, in a fence that it cannot close. */
export function quoted(title: string, text: string): string {
  const lines = text.trimEnd().split(/\r\n|[\r\n\u2028\u2029]/);
  const body = lines.map((line) => line.split('\t').map(printable).join('\t')).join('\n');
  const fence = fenceFor(body, 3);
  return `## ${title}\n\n${fence}text\n${body}\n${fence}`;
}
