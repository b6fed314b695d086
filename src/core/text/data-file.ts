import { LIMITS } from '../model/limits.ts';
import type { Parsed, Problem } from '../model/problem.ts';
import { type LineOf, schemaProblems, type Validator } from './schema-problems.ts';
import { lookAlikeFix } from './words.ts';

/** The value of a YAML or JSON file, and the line of each of its fields. */
export interface DataFile<T = unknown> {
  data: T;
  lineOf: LineOf;
}

export function validated<T>(path: string, parsed: Parsed<DataFile>, validate: Validator<T>): Parsed<DataFile<T>> {
  if (!parsed.ok) return parsed;
  const { data, lineOf } = parsed.value;
  if (validate(data)) return { ok: true, value: { data, lineOf } };
  return { ok: false, problems: schemaProblems(validate.errors ?? [], path, lineOf) };
}

export function tooDeep(path: string, line: number): Problem {
  return { path, line, cause: `The file is nested more than ${LIMITS.nesting} deep.`, fix: 'Flatten it.' };
}

export function repeatedKey(path: string, line: number, key: string): Problem {
  return { path, line, cause: `The key \`${key.slice(0, 80)}\` is given twice.`, fix: 'Keep one of them.' };
}

export function syntaxFix(text: string, line: number): string {
  return lookAlikeFix(text.split('\n', line)[line - 1] ?? '') ?? 'Correct the syntax there.';
}
