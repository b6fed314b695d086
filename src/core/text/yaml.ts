import {
  Composer,
  type CST,
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type Pair,
  Parser,
  type YAMLMap,
} from 'yaml';
import { LIMITS } from '../model/limits.ts';
import { type Parsed, refused, WarrantError } from '../model/problem.ts';
import { type DataFile, syntaxFix, tooDeep } from './data-file.ts';
import type { FieldPath } from './schema-problems.ts';
import { shorten } from './words.ts';
import { checkNodes } from './yaml-nodes.ts';

// Each part takes some hundred bytes of memory, so size alone does not bound the work.
const MOST_LEXEMES = 300_000;

/** Depth is watched while parsing, since composing a deep document would exhaust the stack first. */
function tokenise(path: string, text: string, lines: LineCounter): CST.Token[] {
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  lines.addNewLine(0);
  let lexemes = 0;
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (tokens.at(-1)?.type === 'error') return tokens;
    lexemes += 1;
    if (lexemes > MOST_LEXEMES) {
      const cause = 'The file has too many keys, values and lines to be read.';
      throw new WarrantError({ path, line: lines.linePos(parser.offset).line, cause, fix: 'Shorten it.' });
    }
    if (parser.stack.length <= LIMITS.nesting) continue;
    const depth = parser.stack.filter((token) => 'items' in token).length;
    if (depth > LIMITS.nesting) throw new WarrantError(tooDeep(path, lines.linePos(parser.offset).line));
  }
  return [...tokens, ...parser.end()];
}

/** The composer builds an Error for each of perhaps half a million faults, and their stack traces would be most of it. */
function compose(tokens: CST.Token[], length: number): Document[] {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return [...new Composer({ uniqueKeys: false, merge: true, logLevel: 'error' }).compose(tokens, true, length)];
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** Gives the node to point at for a field: its key, its list item, or the nearest ancestor that exists. */
function nodeFinder(document: Document): (field: FieldPath) => unknown {
  const indexes = new Map<YAMLMap, Map<string, Pair>>();
  const pairIn = (map: YAMLMap, key: string): Pair | undefined => {
    if (!indexes.has(map)) indexes.set(map, new Map(map.items.map((pair) => [String(pair.key), pair])));
    return indexes.get(map)?.get(key);
  };
  return (field: FieldPath): unknown => {
    let node: unknown = document.contents;
    let found = node;
    for (const part of field) {
      const pair = isMap(node) ? pairIn(node, String(part)) : null;
      const item = isSeq(node) ? node.items[Number(part)] : null;
      if (!pair && !item) break;
      found = pair ? pair.key : item;
      node = pair ? pair.value : item;
    }
    return found;
  };
}

/** An empty file gives `null`. */
export function parseYaml(path: string, text: string): Parsed<DataFile> {
  const lines = new LineCounter();
  const lineOfNode = (node: unknown): number => (isNode(node) && node.range ? lines.linePos(node.range[0]).line : 1);
  try {
    const [document, ...others] = compose(tokenise(path, text, lines), text.length);
    const fault = document?.errors[0] ?? document?.warnings[0];
    if (fault) {
      const { line } = lines.linePos(fault.pos[0]);
      const cause = `This is not valid YAML: ${shorten(fault.message, 200)}.`;
      return refused({ path, line, cause, fix: syntaxFix(text, line) });
    }
    if (
      !document ||
      others.some(
        (other) =>
          other.errors.length || other.warnings.length || !isScalar(other.contents) || other.contents.value !== null,
      )
    ) {
      return refused({ path, cause: 'The file holds several YAML documents.', fix: 'Remove the `---` between them.' });
    }
    checkNodes(path, document.contents, lineOfNode);
    const data: unknown = document.toJS({ maxAliasCount: -1 });
    const nodeFor = nodeFinder(document);
    return { ok: true, value: { data, lineOf: (field: FieldPath): number => lineOfNode(nodeFor(field)) } };
  } catch (error) {
    if (error instanceof WarrantError) return { ok: false, problems: error.problems };
    const cause = `The YAML cannot be expanded: ${(error as Error).message}.`;
    return refused({ path, cause, fix: 'Write the values out, without aliases.' });
  }
}
