import type { Clause, OperationClause, PathClause, Setting } from '../../../core/model/contract.ts';
import type { Problem } from '../../../core/model/problem.ts';
import { globFault } from '../../../core/text/glob.ts';
import { overGlobBudget } from '../../../core/text/glob-budget.ts';
import type { PathUse } from '../../../core/text/paths.ts';
import { type FieldPath, fieldName, type LineOf } from '../../../core/text/schema-problems.ts';
import { shorten } from '../../../core/text/words.ts';
import { oneLine } from '../markdown/inline.ts';
import { isPlaceholder } from '../markdown/sections.ts';
import { readOperation } from './operation-text.ts';

type Items<Item> = (string | Item)[] | null | undefined;

/** Turns fields, given by their path below `transition_contract`, into clauses, and collects what is wrong. */
export interface ClauseReader {
  /** Of everything read so far. */
  problems(): Problem[];
  clause(at: FieldPath, text: string): Clause;
  setting<T extends string | boolean | null>(at: FieldPath, value: T): Setting<T>;
  /** `more` reads the keys beside the item's text. */
  list<Item extends object, More = unknown>(
    at: FieldPath,
    items: Items<Item>,
    key: keyof Item,
    more?: (item: Partial<Item>, at: FieldPath, text: string) => More,
  ): (Clause & More)[];
  globs(at: FieldPath, globs?: string[], use?: PathUse): string[];
  conditions(at: FieldPath, items: Items<{ condition: string; paths?: string[] }>): PathClause[];
  operations(at: FieldPath, items: Items<{ operation: string; paths?: string[] }>, use: PathUse): OperationClause[];
}

export function clauseReader(path: string, lineOf: LineOf): ClauseReader {
  const problems: Problem[] = [];
  const seenGlobs: { at: FieldPath; glob: string; use: PathUse }[] = [];
  const lineAt = (at: FieldPath): number => lineOf(['transition_contract', ...at]);
  const problemAt = (at: FieldPath, cause: string, fix: string): Problem => ({
    path,
    line: lineAt(at),
    cause: `\`${fieldName(at)}\` ${cause}`,
    fix,
  });
  const refuse = (at: FieldPath, cause: string, fix: string): void => void problems.push(problemAt(at, cause, fix));
  const globProblems = (): Problem[] => {
    const excess = overGlobBudget(seenGlobs);
    if (excess) return [{ path, line: lineAt(excess.item.at), cause: excess.cause, fix: excess.fix }];
    return seenGlobs.flatMap(({ at, glob }) => {
      const fault = globFault(glob);
      return fault ? problemAt(at, `has the glob \`${shorten(glob, 100)}\`, which ${fault}.`, 'Correct it.') : [];
    });
  };
  const reader: ClauseReader = {
    problems: (): Problem[] => [...problems, ...globProblems()],
    clause(at, text): Clause {
      // `{a,b}` is a glob, where `{a goal}` is a blank.
      if (isPlaceholder(text) && !/\{\S+,\S+\}$/.test(text.slice(-1024)))
        refuse(at, 'is a blank that is not filled in.', 'Fill it in, or remove it if it is optional.');
      return { field: fieldName(at), text: oneLine(text), line: lineAt(at) };
    },
    setting: <T>(at: FieldPath, value: T): Setting<T> => ({ ...reader.clause(at, String(value ?? '')), value }),
    list: <Item extends object, More>(
      at: FieldPath,
      items: Items<Item>,
      key: keyof Item,
      more?: (item: Partial<Item>, at: FieldPath, text: string) => More,
    ): (Clause & More)[] =>
      (items ?? []).map((item, index) => {
        const place = [...at, index];
        const clause = reader.clause(place, typeof item === 'string' ? item : String(item[key]));
        return { ...clause, ...(more?.(typeof item === 'string' ? {} : item, place, clause.text) as More) };
      }),
    globs(at, globs = [], use = 'ban'): string[] {
      for (const [index, glob] of globs.entries()) seenGlobs.push({ at: [...at, index], glob, use });
      return globs;
    },
    conditions: (at, items): PathClause[] =>
      reader.list(at, items, 'condition', ({ paths }, place) => ({ paths: reader.globs([...place, 'paths'], paths) })),
    operations: (at, items, use): OperationClause[] =>
      reader.list(at, items, 'operation', (item, place, text) => {
        const listed = reader.globs([...place, 'paths'], item.paths, use);
        const { misspelt, ...operation } = readOperation(text, listed, use);
        const own = new Set(listed);
        for (const glob of operation.paths) if (!own.has(glob)) seenGlobs.push({ at: place, glob, use });
        if (misspelt) refuse(place, 'opens with a word that is not an operation.', `Write \`${misspelt}\`.`);
        return operation;
      }),
  };
  return reader;
}
