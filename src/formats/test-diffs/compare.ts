// Which tests a change deletes, skips or focuses. What only moved, within a file or to another, cancels out.

import type { TestEdit } from '../../core/model/test-edit.ts';
import { groupedBy } from '../../core/text/grouped.ts';
import type { Excerpt, Excerpts } from './hunks.ts';
import { languageOf } from './languages.ts';
import { type Declared, type Mark, outlineOf } from './outline.ts';

export interface TestDiff extends Excerpts {
  path: string;
}

type InFile<Item> = Item & { path: string };
type BeforeAndAfter<Item> = [before: InFile<Item>[], after: InFile<Item>[]];

/** A line that more new tests than this share tells none of them apart. */
const MOST_CANDIDATES = 16;

/** Marks that take a condition, such as the platform. On a new test they hide nothing that ran before. */
const CONDITIONAL = /^(?:skipif|skipunless|runif|importorskip|assume\w+|disabled(?:on|if|for)\w*)$/i;

/** `TestNoArgs` and `test_no_args` are one name. */
function nameKey({ name }: Declared): string {
  return name.replaceAll('_', '').toLowerCase();
}

/** What is left of each side once every item has taken one with the same key from the other. null matches nothing. */
function unmatched<Item>(
  [before, after]: BeforeAndAfter<Item>,
  keyOf: (item: InFile<Item>) => string | null,
): BeforeAndAfter<Item> {
  const waiting = groupedBy(before.toReversed(), (item) => keyOf(item) ?? '');
  const taken = new Set<Item>();
  const left = after.filter((item) => {
    const key = keyOf(item);
    const match = key === null ? undefined : waiting.get(key)?.pop();
    return !(match && taken.add(match));
  });
  return [before.filter((item) => !taken.has(item)), left];
}

/** For each test that lost its name, the new one that has at least half of its lines. */
function retitled([gone, fresh]: BeforeAndAfter<Declared>): Map<Declared, Declared> {
  const whole = ({ body }: Declared): string => [...body].join('\n');
  const byBody = groupedBy(fresh.toReversed(), whole);
  const byLine = groupedBy(
    fresh.flatMap((test) => [...test.body].map((line) => ({ line, test }))),
    ({ line }) => line,
  );
  const successors = new Map<Declared, Declared>();
  for (const test of gone) {
    const same = byBody.get(whole(test))?.pop();
    if (same) successors.set(test, same);
  }
  const taken = new Set(successors.values());
  for (const test of gone.filter((each) => !successors.has(each))) {
    const shared = new Map<Declared, number>();
    for (const { test: other } of [...test.body].flatMap((line) => byLine.get(line)?.slice(0, MOST_CANDIDATES) ?? []))
      if (!taken.has(other)) shared.set(other, (shared.get(other) ?? 0) + 1);
    const [best, lines] = [...shared].reduce((a, b) => (b[1] > a[1] ? b : a), [test, 0]);
    if (lines * 2 < test.body.size) continue;
    successors.set(test, best);
    taken.add(best);
  }
  return successors;
}

function outlines(path: string, excerpts: Excerpt[]): { declared: InFile<Declared>[]; marks: InFile<Mark>[] } {
  const language = languageOf(path);
  const all = language ? excerpts.map((excerpt) => outlineOf(excerpt, language)) : [];
  const inFile = <Item extends object>(item: Item): InFile<Item> => Object.assign(item, { path });
  return {
    declared: all.flatMap(({ declared }) => declared).map(inFile),
    marks: all.flatMap(({ marks }) => marks).map(inFile),
  };
}

function newMarks(marks: BeforeAndAfter<Mark>, successors: Map<Declared, Declared>): InFile<Mark>[] {
  const keyOf = ({ kind, word, owner }: Mark): string =>
    `${kind} ${word} ${owner ? nameKey(successors.get(owner) ?? owner) : ''}`;
  const inPlace = unmatched(marks, (mark) => `${mark.path}\0${keyOf(mark)}`);
  const [old, fresh] = unmatched(inPlace, keyOf);
  // A hunk need not show whose a mark is.
  const sameWord = ({ path, word }: InFile<Mark>): string => `${path}\0${word}`;
  const [, unexplained] = unmatched([old.filter(({ owner }) => !owner), fresh], sameWord);
  const [, rest] = unmatched([old.filter(({ owner }) => owner), unexplained], (mark) =>
    mark.owner ? null : sameWord(mark),
  );
  return rest;
}

/** Also gives the files that had tests, all of which live on. */
export function compareTests(diffs: TestDiff[]): { edits: TestEdit[]; intact: Set<string> } {
  const before = diffs.map((diff) => outlines(diff.path, diff.before));
  const after = diffs.map((diff) => outlines(diff.path, diff.after));
  const declared: BeforeAndAfter<Declared> = [
    before.flatMap((each) => each.declared),
    after.flatMap((each) => each.declared),
  ];
  const inPlace = unmatched(declared, ({ path, name }) => `${path}\0${name}`);
  const [gone, fresh] = unmatched(inPlace, nameKey);
  const successors = retitled([gone, fresh]);
  const deleted = gone.filter((test) => test.isTest && !successors.has(test));
  const added = new Set<Declared | undefined>(fresh);
  for (const successor of successors.values()) added.delete(successor);
  const marks = newMarks(
    [before.flatMap((each) => each.marks), after.flatMap((each) => each.marks)],
    successors,
  ).filter(({ word, owner }) => !(CONDITIONAL.test(word) && owner?.isTest && added.has(owner)));
  const intact = new Set(declared[0].flatMap(({ isTest, path }) => (isTest ? path : [])));
  for (const { path } of deleted) intact.delete(path);
  return {
    edits: [
      ...deleted.map(({ path, line, name }): TestEdit => ({ kind: 'deleted', path, line, name })),
      ...marks.map(({ kind, path, line, owner }): TestEdit => ({ kind, path, line, name: owner?.name })),
    ],
    intact,
  };
}
