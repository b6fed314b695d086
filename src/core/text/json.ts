import { printParseErrorCode, visit } from 'jsonc-parser';
import { LIMITS } from '../model/limits.ts';
import { type Parsed, problemsOf, WarrantError } from '../model/problem.ts';
import { type DataFile, repeatedKey, syntaxFix, tooDeep } from './data-file.ts';
import type { FieldPath } from './schema-problems.ts';

/** Where a value starts, and the same for each value in it, by key or index. */
interface JsonPosition {
  line: number;
  inside?: Map<string, JsonPosition>;
}

/** Throws for a fault. JSON.parse gives no line for one, and silently keeps the last of two equal keys. */
function positionsIn(path: string, text: string): JsonPosition | undefined {
  const open: JsonPosition[] = [{ line: 1 }];
  let key: string | null = null;
  const add = (line: number): JsonPosition => {
    const [parent, position] = [open.at(-1) as JsonPosition, { line: line + 1 }];
    parent.inside ??= new Map();
    parent.inside.set(key ?? String(parent.inside.size), position);
    key = null;
    return position;
  };
  const begin = (_offset: number, _length: number, line: number): void => {
    if (open.length > LIMITS.nesting) throw new WarrantError(tooDeep(path, line + 1));
    open.push(add(line));
  };
  const end = (): void => void open.pop();
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue: (_value, _offset, _length, line): void => void add(line),
      onObjectProperty: (name, _offset, _length, line): void => {
        if (open.at(-1)?.inside?.has(name)) throw new WarrantError(repeatedKey(path, line + 1, name));
        key = name;
      },
      onError: (code, _offset, _length, line): void => {
        const words = printParseErrorCode(code).replace(/(?<=.)[A-Z]/g, ' $&');
        const cause = text.trim() ? `This is not valid JSON: ${words.toLowerCase()}.` : 'The file is empty.';
        throw new WarrantError({ path, line: line + 1, cause, fix: syntaxFix(text, line + 1) });
      },
    },
    { disallowComments: true },
  );
  return open[0]?.inside?.get('0');
}

export function parseJson(path: string, text: string): Parsed<DataFile> {
  try {
    const root = positionsIn(path, text);
    const lineOf = (field: FieldPath): number =>
      field.reduce((outer, part) => outer?.inside?.get(String(part)), root)?.line ?? lineOf(field.slice(0, -1));
    return { ok: true, value: { data: JSON.parse(text), lineOf } };
  } catch (error) {
    return { ok: false, problems: problemsOf(error) };
  }
}
