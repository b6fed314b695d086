import { normalised } from '../../core/model/unicode.ts';

/** A capitalised or upper-case word, a number such as `7`, `001a` or `2.3`, or one letter of a script without case. */
const TOKEN = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\d+(?:\.\d+)*(?:[a-z](?![a-z\d])|[A-Z](?![A-Za-z\d]))?|\p{L}/gu;
/** What may stand between the letters and the number of an id such as `AC-1`. */
const ID_SEPARATOR = /^[\s_#.:/\p{Pd}−]{0,3}$/u;
const MOST_DOTS = 8;

export interface Token {
  text: string;
  /** In lower case. A number is bracketed and has no leading zeros, so `1` is no part of `10`. */
  key: string;
  /** What stands between the token before and this one. */
  gap: string;
}

export interface FoundId {
  /** Several, if they differ only in spelling. */
  ids: string[];
  /** The position of the token after it. */
  end: number;
}

interface Trie {
  next: Map<string, Trie>;
  ids: string[];
  /** Those of an id that ends here. */
  tokens: Token[];
}

export function isNumber(token: Token | undefined): boolean {
  return token?.key.startsWith('<') === true;
}

/** The list ends with an empty token, whose gap is the rest of the name. */
export function tokensOf(name: string): Token[] {
  const whole = normalised(name, 'NFKC');
  const tokens: Token[] = [];
  let end = 0;
  for (const { 0: text, index } of whole.matchAll(TOKEN)) {
    const lower = text.toLowerCase();
    const key = /^\d/.test(text) ? lower.replace(/(?<!\d)0+(?=\d)/g, '').replace(/^[\d.]+/, '<$&>') : lower;
    tokens.push({ text, key, gap: whole.slice(end, index) });
    end = index + text.length;
  }
  return [...tokens, { text: '', key: '', gap: whole.slice(end) }];
}

function descend(from: Trie | undefined, key: string): Trie | undefined {
  let node = from;
  for (const letter of key) {
    node = node?.next.get(letter);
    if (!node) break;
  }
  return node;
}

/** The token as it is, and `2_3` as `2.3`, for languages whose names cannot hold a dot. */
function readingsAt(tokens: Token[], at: number): { key: string; end: number }[] {
  const { key } = tokens[at] as Token;
  const dotted = { key, end: at + 1 };
  for (let next = tokens[dotted.end]; next?.gap === '_' && isNumber(next); next = tokens[dotted.end]) {
    if (!dotted.key.endsWith('>') || dotted.end - at > MOST_DOTS) break;
    dotted.key = `${dotted.key.slice(0, -1)}.${next.key.slice(1)}`;
    dotted.end += 1;
  }
  return dotted.key === key ? [dotted] : [{ key, end: at + 1 }, dotted];
}

/** Whether the word and the number at `start` are written as one id, unlike those in `can't 1`, `ac[1]` or `E2ETest`. */
export function isCode(tokens: Token[], start: number): boolean {
  const [word, number, next] = tokens.slice(start, start + 3);
  if (!word || !number || !isNumber(number) || !ID_SEPARATOR.test(number.gap)) return false;
  if (word.key.length > 1) return true;
  const isContraction = start > 0 && /^['’]$/.test(word.gap);
  return !isContraction && !(next?.gap === '' && next.key.length === 1);
}

function isWrittenAs(id: Token[], tokens: Token[], start: number, end: number): boolean {
  const isWordAndNumber = id.length === 2 && !isNumber(id[0]) && isNumber(id[1]);
  const last = tokens[end - 1] as Token;
  // `FR-001 a user signs in` and `Fr001AUserSignsIn` are not FR-001a, but `004I18NFr1` holds 004-i18n.
  if (isNumber(id.at(-1)) && !isNumber(last)) return !isWordAndNumber && last.gap === '';
  return !isWordAndNumber || !isNumber(tokens[start + 1]) || isCode(tokens, start);
}

/**
 * Finds the id that begins at a token and ends where one does, whatever its letter case, separators and leading zeros.
 * Where one id starts with another, the longer one is meant.
 */
export function idFinder(ids: readonly string[]): (tokens: Token[], start: number) => FoundId | null {
  const root: Trie = { next: new Map(), ids: [], tokens: [] };
  for (const id of ids) {
    const tokens = tokensOf(id).slice(0, -1);
    let node = root;
    for (const letter of tokens.map(({ key }) => key).join('')) {
      const next = node.next.get(letter) ?? { next: new Map(), ids: [], tokens: [] };
      node.next.set(letter, next);
      node = next;
    }
    node.ids.push(id);
    node.tokens = tokens;
  }
  return (tokens: Token[], start: number): FoundId | null => {
    let longest: FoundId | null = null;
    const open = [{ from: root, at: start }];
    for (const { from, at } of open) {
      for (const { key, end } of tokens[at]?.key ? readingsAt(tokens, at) : []) {
        const node = descend(from, key);
        if (!node) continue;
        const isLonger = node.ids.length > 0 && end > (longest?.end ?? 0);
        if (isLonger && isWrittenAs(node.tokens, tokens, start, end)) longest = { ids: node.ids, end };
        open.push({ from: node, at: end });
      }
    }
    return longest;
  };
}
