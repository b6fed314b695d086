import { printParseErrorCode, visit } from 'jsonc-parser';
import { LIMITS } from '../model/limits.ts';
import { type Parsed, problemsOf, WarrantError } from '../model/problem.ts';
import { type DataFile, repeatedKey, syntaxFix, tooDeep } from './data-file.ts';
import type { FieldPath } from './schema-problems.ts';

/** JSON.parse gives no line, and silently keeps the last of two equal keys. */
function checkSyntax(path: string, text: string): void {
  const keysByDepth: Set<string>[] = [];
  const open = (_offset: number, _length: number, line: number): void => {
    if (keysByDepth.push(new Set()) > LIMITS.nesting) throw new WarrantError(tooDeep(path, line + 1));
  };
  const close = (): void => void keysByDepth.pop();
  visit(
    text,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty: (key, _offset, _length, line): void => {
        if (keysByDepth.at(-1)?.has(key)) throw new WarrantError(repeatedKey(path, line + 1, key));
        keysByDepth.at(-1)?.add(key);
      },
      onError: (code, _offset, _length, line): void => {
        const words = printParseErrorCode(code).replace(/(?<=.)[A-Z]/g, ' $&');
        const cause = text.trim() ? `This is not valid JSON: ${words.toLowerCase()}.` : 'The file is empty.';
        throw new WarrantError({ path, line: line + 1, cause, fix: syntaxFix(text, line + 1) });
      },
    },
    { disallowComments: true },
  );
}

/** Where a value starts, and the same for each value in it. */
interface JsonPosition {
  line: number;
  inside?: Map<string, JsonPosition>;
}

function placesIn(text: string): JsonPosition | undefined {
  const top: JsonPosition = { line: 1 };
  const open = [top];
  let key: string | null = null;
  const add = (line: number): JsonPosition => {
    const parent = open.at(-1) as JsonPosition;
    const place = { line: line + 1 };
    parent.inside ??= new Map();
    parent.inside.set(key ?? String(parent.inside.size), place);
    key = null;
    return place;
  };
  const begin = (_offset: number, _length: number, line: number): void => void open.push(add(line));
  const end = (): void => void open.pop();
  visit(text, {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty: (name): void => {
      key = name;
    },
    onLiteralValue: (_value, _offset, _length, line): void => void add(line),
  });
  return top.inside?.get('0');
}

export function parseJson(path: string, text: string): Parsed<DataFile> {
  let root: JsonPosition | undefined;
  const lineOf = (field: FieldPath): number => {
    root ??= placesIn(text);
    const place = field.reduce((outer: JsonPosition | undefined, part) => outer?.inside?.get(String(part)), root);
    return place?.line ?? (field.length ? lineOf(field.slice(0, -1)) : 1);
  };
  try {
    checkSyntax(path, text);
    return { ok: true, value: { data: JSON.parse(text), lineOf } };
  } catch (error) {
    return { ok: false, problems: problemsOf(error) };
  }
}
