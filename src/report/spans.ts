import type { FactRole, Line, Span, Style } from './document.ts';

/** No line of a report is longer, so nothing past it is searched for facts. */
export const LONGEST_LINE = 4000;

const MOST_NAMES = 60;
const WORD = /[\w./@+-]+/g;
const NUMBER = /^\d[\d.]*$/;
const PATH = /\/|.\.[a-z]\w{0,5}$/i;
const COMMAND = /^\/?warrant /;

export function own(text: string, style?: Style): Span {
  return style ? { kind: 'own', text, style } : { kind: 'own', text };
}

export function quote(text: string, style?: Style): Span {
  return { ...own(text, style), kind: 'quote' };
}

export function fact(role: FactRole, value: string | number, style?: Style): Span {
  return { ...own(String(value), style), kind: role };
}

/** As in "3 files". */
export function counted(amount: number, noun: string, plural: string = `${noun}s`): Line {
  return [fact('count', amount), own(` ${amount === 1 ? noun : plural}`)];
}

export function joined(lines: Line[], separator: string): Line {
  return lines.flatMap((line, index) => (index === 0 ? line : [own(separator), ...line]));
}

/** Nothing, unless the address is a web page's. */
export function link(text: string, address: string | undefined): Line {
  if (!address || address.length > LONGEST_LINE / 2 || !URL.canParse(address)) return [];
  const { protocol, href } = new URL(address);
  return protocol === 'https:' || protocol === 'http:' ? [{ ...own(text), href }] : [];
}

interface FactRange {
  start: number;
  end: number;
  role: FactRole;
}

function placesOfName(text: string, name: string): FactRange[] {
  const places: FactRange[] = [];
  for (let start = text.indexOf(name); start >= 0; start = text.indexOf(name, start + name.length)) {
    const end = start + name.length;
    if (!/\w/.test(text.charAt(start - 1) + text.charAt(end))) places.push({ start, end, role: 'id' });
  }
  return places;
}

function placesByShape(text: string): FactRange[] {
  const places: FactRange[] = [];
  for (const { 0: token, index: start } of text.matchAll(WORD)) {
    const word = token.endsWith('.') ? token.slice(0, -1) : token;
    const role = NUMBER.test(word) ? 'count' : PATH.test(word) && 'path';
    if (role) places.push({ start, end: start + word.length, role });
  }
  return places;
}

function withFacts(text: string, names: string[], style?: Style): Line {
  const places = [...placesByShape(text), ...names.flatMap((name) => placesOfName(text, name))];
  const line: Line = [];
  let done = 0;
  for (const { start, end, role } of places.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (end <= done) continue;
    if (start > done) line.push(quote(text.slice(done, start), style));
    line.push(fact(role, text.slice(Math.max(start, done), end), style));
    done = end;
  }
  return done < text.length ? [...line, quote(text.slice(done), style)] : line;
}

/**
 * Untrusted text with `backticks` for code. Numbers, paths and the given names become facts, which Polish leaves alone.
 */
export function sentence(text: string, knownNames: string[] = []): Line {
  const names = knownNames.slice(0, MOST_NAMES).filter(Boolean);
  const parts = text.slice(0, LONGEST_LINE).split(/`([^`]+)`/);
  const line = parts.flatMap((part, index) => {
    if (index % 2 === 0) return withFacts(part, names);
    return COMMAND.test(part) ? [fact('command', part, 'code')] : withFacts(part, names, 'code');
  });
  return text.length > LONGEST_LINE ? [...line, quote(text.slice(LONGEST_LINE))] : line;
}
