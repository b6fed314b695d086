import { normalised } from '../core/model/unicode.ts';

/** A capitalised or upper-case word, a number such as `7`, `001a` or `2.3`, or one letter of a script without case. */
const TOKEN = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\d+(?:\.\d+)*(?:[a-z](?![a-z\d])|[A-Z](?![A-Za-z\d]))?|\p{L}/gu;
const JOINED_NUMBER = '_';

interface Trie {
  next: Map<string, Trie>;
  ids: string[];
}

export interface FoundIds {
  ids: string[];
  /** The tokens, with those of each id blanked. */
  rest: string[];
}

/** Numbers are bracketed, so `1` is no part of `10` or `1a`. An underscore between two of them is kept. */
export function tokensOf(name: string): string[] {
  const text = normalised(name, 'NFKC');
  const tokens: string[] = [];
  let numberEnd = -2;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const lower = token.toLowerCase();
    if (!/^\d/.test(token)) {
      tokens.push(lower);
      continue;
    }
    const joined = index === numberEnd + 1 && text[numberEnd] === '_';
    tokens.push(`${joined ? JOINED_NUMBER : ''}<${lower.replace(/(?<!\d)0+(?=\d)/g, '')}>`);
    numberEnd = index + token.length;
  }
  return tokens;
}

/** Reads `2_3` as `2.3`, for languages whose names cannot hold a dot. */
export function withDots(tokens: string[]): string[] {
  const merged: string[] = [];
  for (const token of tokens) {
    const joins = token.startsWith(JOINED_NUMBER) && merged.at(-1)?.endsWith('>');
    merged.push(joins ? `${merged.pop()?.slice(0, -1)}.${token.slice(2)}` : token);
  }
  return merged;
}

function descend(from: Trie, token: string): Trie | undefined {
  let node: Trie | undefined = from;
  for (const letter of token) {
    if (letter !== JOINED_NUMBER) node = node.next.get(letter);
    if (!node) break;
  }
  return node;
}

function longestAt(root: Trie, tokens: string[], start: number): { ids: string[]; end: number } | null {
  let longest = null;
  let node: Trie | undefined = root;
  for (let at = start; node && tokens[at]; at += 1) {
    node = descend(node, tokens[at] as string);
    if (node?.ids.length) longest = { ids: node.ids, end: at + 1 };
  }
  return longest;
}

/**
 * Finds ids that begin and end where a token does, whatever their letter case, separators and leading zeros.
 * Where one id starts with another, the longer one is meant.
 */
export function idFinder(ids: readonly string[]): (tokens: string[]) => FoundIds {
  const root: Trie = { next: new Map(), ids: [] };
  for (const id of ids) {
    let node = root;
    for (const letter of tokensOf(id).join('').replaceAll(JOINED_NUMBER, '')) {
      const next = node.next.get(letter) ?? { next: new Map(), ids: [] };
      node.next.set(letter, next);
      node = next;
    }
    node.ids.push(id);
  }
  return (tokens: string[]): FoundIds => {
    const found: FoundIds = { ids: [], rest: [...tokens] };
    for (let at = 0; at < tokens.length; ) {
      const match = longestAt(root, tokens, at);
      if (match) {
        found.ids.push(...match.ids);
        found.rest.fill('', at, match.end);
      }
      at = match?.end ?? at + 1;
    }
    return found;
  };
}
