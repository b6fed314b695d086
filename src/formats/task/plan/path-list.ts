import { CODE_SPAN, halfWidth, withoutLinks } from '../markdown/inline.ts';

/** One entry of a file list: `label: path (note), path remark`. */
export interface PathList {
  label: string;
  paths: string[];
  /** The notes and the remark. */
  notes: string[];
  /** Paths that only the remark mentions. */
  mentioned: string[];
}

type Piece = { kind: 'path' | 'word' | 'note'; text: string };

const ACTION =
  /^(?:new|add(?:ed)?|create[ds]?|edit(?:ed)?|modif(?:y|ied)|update[ds]?|change[ds]?|delete[ds]?|remove[ds]?|rename[ds]?|move[ds]?|files?|新規(?:作成)?|追加|追記|作成|修正|変更|更新|編集|削除)$/i;
const JOINER = /^(?:[,、;/+&・→]|-+>|and|or|to|と|および|及び|または)$/i;
const NOT_A_NAME = /^(?:n\/a|none|nothing|tbd|todo|etc\.?|e\.g\.?|i\.e\.?|and\/or|-+|\.+)$/i;
const TOKEN = new RegExp(`${CODE_SPAN.source}|[\\w./*-]+|[\\s\\S]`, 'g');

function looksLikePath(word: string): boolean {
  if (NOT_A_NAME.test(word) || /^[#§<]|^https?$|^\/\//.test(word) || /^\{[^,]*\}$/.test(word)) return false;
  return /[/\\*]|\.[a-z{][^.]*$/i.test(word) && word !== '/';
}

function tidy(path: string): string {
  const tight = path.includes('{') ? path.replace(/\s+/g, ' ').replace(/(?<=[{,]) | (?=[,}])/g, '') : path;
  return tight.trim().replace(/(?::|#L)\d+(?:-L?\d+)?$/, '');
}

function wordPiece(word: string): Piece {
  const bare = word
    .replace(/^\*\*(?![/*.]|$)|(?<=[^/*])\*\*$/g, '')
    .replace(/^\*\*(\.[^*]+)$/, '$1')
    .replace(/\\(?=[_*[\]])/g, '')
    .replace(/^["'“「]|["'”」]$|(?<=[^./])[.。]$/g, '');
  return looksLikePath(bare) ? { kind: 'path', text: tidy(bare) } : { kind: 'word', text: bare };
}

function codePiece(span: string): Piece {
  const text = tidy(span.replace(/^``?|``?$/g, '')).replace(/(?<=[^/\s]) ?\([^()/]*\)$/, '');
  const isPath = looksLikePath(text) || (/^[\p{L}\d_.-]+$/u.test(text) && !NOT_A_NAME.test(text));
  return { kind: isPath ? 'path' : 'word', text };
}

/** Parentheses hold a note, except straight after a slash, as in `app/(auth)/page.tsx`. */
function piecesOf(entry: string): Piece[] {
  const pieces: Piece[] = [];
  let [word, last, asides, braces] = ['', '', 0, 0];
  const endWord = (): void => {
    if (/^\w+$/.test(word)) pieces.push({ kind: 'word', text: word });
    else if (word && word !== '**') pieces.push(wordPiece(word));
    word = '';
  };
  for (const match of entry.matchAll(TOKEN)) {
    const token = match[0].length > 1 || match[0] <= '~' ? match[0] : halfWidth(match[0]);
    if (asides > 0) {
      asides += Number(token === '(') - Number(token === ')');
      if (asides === 0) pieces.push({ kind: 'note', text: word });
      word = asides ? word + token : '';
    } else if (token.length > 1 && token.startsWith('`')) {
      endWord();
      pieces.push(codePiece(token));
    } else if (
      token === '(' &&
      !(last.endsWith('/') && /^\([\w.-]+\)\//.test(entry.slice(match.index, match.index + 80)))
    ) {
      endWord();
      asides = 1;
    } else if (braces === 0 && /[\s,、;:・。→—]/.test(token)) {
      endWord();
      if (token.trim()) pieces.push({ kind: 'word', text: token });
    } else {
      braces = Math.max(0, braces + Number(token === '{') - Number(token === '}'));
      word += token;
    }
    last = token;
  }
  if (asides > 0) pieces.push({ kind: 'note', text: word });
  else endWord();
  return pieces;
}

/** An entry that is one name with nothing to mark it as a path: `Makefile`, or `docs/user guide.md`. */
function wholeName(pieces: Piece[]): string | null {
  const words = pieces.filter(({ kind }) => kind !== 'note').map(({ text }) => text);
  const name = words.join(' ');
  if (words.length === 1) return /^\w[\w-]*$/.test(name) && !NOT_A_NAME.test(name) && !ACTION.test(name) ? name : null;
  const isSpaced = words.length < 5 && name.length < 200 && /^[^ .*]+\/[^ .*/]+(?: [^ .*/]+)* [^ .*]+\.\w+$/.test(name);
  return isSpaced && !words.some((each) => JOINER.test(each) || /^[:—-]$/.test(each)) ? name : null;
}

/** `bareNames` lets an entry that is a single word count as a file's name. */
export function readPathList(entry: string, bareNames: boolean): PathList {
  if (entry.trim() === '**') return { label: '', paths: ['**'], notes: [], mentioned: [] };
  const pieces = piecesOf(withoutLinks(entry).replace(/<br ?\/?>/gi, ', '));
  const textsOf = (some: Piece[], kind: Piece['kind']): string[] =>
    some.filter((piece) => piece.kind === kind).map(({ text }) => text);
  const whole = bareNames && !entry.includes('`') ? wholeName(pieces) : null;
  if (whole) return { label: '', paths: [whole], notes: textsOf(pieces, 'note'), mentioned: [] };

  const firstPath = pieces.findIndex(({ kind }) => kind === 'path');
  const lead = firstPath === -1 ? pieces : pieces.slice(0, firstPath);
  const rest = pieces.slice(lead.length);
  const leadWords = textsOf(lead, 'word').filter((word) => /[\p{L}:]/u.test(word));
  const isProse = leadWords.at(-1) !== ':' && !leadWords.every((word) => ACTION.test(word));
  const remarkAt = isProse ? 0 : rest.findIndex(({ kind, text }) => kind === 'word' && !JOINER.test(text));
  const listed = remarkAt === -1 ? rest : rest.slice(0, remarkAt);
  const remark = rest.slice(listed.length);
  return {
    label: lead.map(({ text }) => text).join(' '),
    paths: textsOf(listed, 'path'),
    notes: [...textsOf(rest, 'note'), textsOf(remark, 'word').join(' ')],
    mentioned: textsOf(remark, 'path'),
  };
}
