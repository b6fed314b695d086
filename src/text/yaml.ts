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
  Parser,
  visit,
} from 'yaml';
import { LIMITS } from '../model/limits.ts';
import { type Parsed, refused, WarrantError } from '../model/problem.ts';
import { type DataFile, repeatedKey, syntaxFix, tooDeep } from './data-file.ts';
import type { FieldPath } from './schema-problems.ts';
import { shorten } from './words.ts';

const MOST_ALIAS_EXPANSIONS = 1000;

/** Depth is watched while parsing, since composing a deep document would exhaust the stack first. */
function tokenise(path: string, text: string, lines: LineCounter): CST.Token[] {
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (parser.stack.length <= LIMITS.nesting) continue;
    const depth = parser.stack.filter((token) => 'items' in token).length;
    if (depth > LIMITS.nesting) throw new WarrantError(tooDeep(path, lines.linePos(parser.offset).line));
  }
  return [...tokens, ...parser.end()];
}

function checkNodes(path: string, document: Document, lineOfNode: (node: unknown) => number): void {
  let aliases = 0;
  visit(document, {
    Alias: (_key, alias, ancestors): void => {
      const line = lineOfNode(alias);
      const fix = 'Write the values out.';
      aliases += 1;
      if (aliases > LIMITS.yamlAliases) {
        throw new WarrantError({ path, line, cause: `The file has more than ${LIMITS.yamlAliases} aliases.`, fix });
      }
      const target = alias.resolve(document);
      if (!target) {
        const cause = `\`*${shorten(alias.source, 60)}\` is read as an alias, and names no anchor.`;
        throw new WarrantError({ path, line, cause, fix: 'Put a glob that starts with * in quotes.' });
      }
      if (ancestors.includes(target)) throw new WarrantError({ path, line, cause: 'An alias refers to itself.', fix });
    },
    // The library's own check for equal keys takes quadratic time.
    Map: (_key, map): void => {
      const seen = new Set<string>();
      for (const { key } of map.items) {
        const name = String(key);
        if (seen.has(name)) throw new WarrantError(repeatedKey(path, lineOfNode(key), name));
        seen.add(name);
      }
    },
  });
}

/** The node to point at for a field: its key, its list item, or the nearest ancestor that exists. */
function nodeFor(document: Document, field: FieldPath): unknown {
  let node: unknown = document.contents;
  let found = node;
  for (const part of field) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === String(part)) : null;
    const item = isSeq(node) ? node.items[Number(part)] : null;
    if (!pair && !item) break;
    found = pair ? pair.key : item;
    node = pair ? pair.value : item;
  }
  return found;
}

/** An empty file gives `null`. */
export function parseYaml(path: string, text: string): Parsed<DataFile> {
  const lines = new LineCounter();
  const lineOfNode = (node: unknown): number => (isNode(node) && node.range ? lines.linePos(node.range[0]).line : 1);
  try {
    const composer = new Composer({ uniqueKeys: false, merge: true, logLevel: 'error' });
    const [document, ...others] = composer.compose(tokenise(path, text, lines), true, text.length);
    const fault = document?.errors[0] ?? document?.warnings[0];
    if (fault) {
      const { line } = lines.linePos(fault.pos[0]);
      const cause = `This is not valid YAML: ${shorten(fault.message, 200)}.`;
      return refused({ path, line, cause, fix: syntaxFix(text, line) });
    }
    if (
      !document ||
      others.some((other) => other.errors.length || !isScalar(other.contents) || other.contents.value !== null)
    ) {
      return refused({ path, cause: 'The file holds several YAML documents.', fix: 'Remove the `---` between them.' });
    }
    checkNodes(path, document, lineOfNode);
    const data: unknown = document.toJS({ maxAliasCount: MOST_ALIAS_EXPANSIONS });
    return { ok: true, value: { data, lineOf: (field: FieldPath): number => lineOfNode(nodeFor(document, field)) } };
  } catch (error) {
    if (error instanceof WarrantError) return { ok: false, problems: error.problems };
    const cause = `The YAML cannot be expanded: ${(error as Error).message}.`;
    return refused({ path, cause, fix: 'Write the values out, without aliases.' });
  }
}
