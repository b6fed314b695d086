// Follows each old test to the head, and says what became of it.
import { distance } from 'fastest-levenshtein';
import { groupedBy } from '../../core/text/grouped.ts';
import type { OldTest, WitnessedTest } from '../../generated/witness.ts';
import { declaredTitle, ownTitle } from './declarations.ts';
import type { OldResult } from './old-run.ts';
import type { PlacedTest } from './placing.ts';
import { type ChangedTestFile, pathsOn } from './test-files.ts';

/** For each old test that is still there, what it is now. */
export type Successors = Map<PlacedTest, PlacedTest>;

/** A case's place in its table, as in pytest's `test_style[options3-red]` and JUnit's `[4] red`. */
const CASE_NUMBER = /(?<=[A-Za-z_])\d+(?=[-\]])|(?<=\[)\d+(?=\] )/g;

/** Of the longer text, the share that may differ in a test that moved and was edited. */
const MOST_EDITED = 0.4;
const LONGEST_COMPARED = 5000;

/** A way to pair an old test with a new one that has the same key. */
interface Pairing {
  keyOf(test: PlacedTest): string | undefined;
  /** It does not need the new test's file to have changed. */
  inPlace?: true;
  accepts?(old: PlacedTest, now: PlacedTest): boolean;
}

function tableOf({ identity, name }: PlacedTest): string {
  return identity.slice(0, identity.length - name.length) + name.replace(/\[.*/s, '');
}

/** A case that is put into a table renumbers those after it. A number that is no place in the table is a value. */
function unnumbering(sides: PlacedTest[][]): Pairing['keyOf'] {
  const tables = sides.map((tests) => groupedBy(tests, tableOf));
  return (test: PlacedTest): string => {
    const size = Math.max(...tables.map((each) => each.get(tableOf(test))?.length ?? 0));
    const isPlace = (number: string): boolean => Number(number) < size + Number(/^\[\d+\] /.test(test.name));
    const cases = /\[.*/s.exec(test.name)?.[0] ?? '';
    return tableOf(test) + cases.replace(CASE_NUMBER, (number) => (isPlace(number) ? '' : number));
  };
}

function areAlike({ body: old }: PlacedTest, { body: now }: PlacedTest): boolean {
  if (!old || !now) return true;
  const [a, b] = [old.slice(0, LONGEST_COMPARED), now.slice(0, LONGEST_COMPARED)];
  return distance(a, b) <= MOST_EDITED * Math.max(a.length, b.length);
}

/** Each pairs what those before it left. A test may move to another file or group, or be renamed. */
function pairings(sides: PlacedTest[][]): Pairing[] {
  return [
    // Of namesakes, the one with the same text.
    { keyOf: ({ identity, body }: PlacedTest): string => `${identity}\0${body}`, inPlace: true },
    { keyOf: ({ identity }: PlacedTest): string => identity, inPlace: true },
    { keyOf: unnumbering(sides), inPlace: true },
    { keyOf: (test: PlacedTest): string => `${ownTitle(test)}\0${test.body}` },
    { keyOf: ownTitle, accepts: areAlike },
    // The cases of one table share a body, and differ in what follows the title.
    { keyOf: ({ body, name }: PlacedTest): string | undefined => body && `${body}\0${/[/[(].*/s.exec(name)?.[0]}` },
  ];
}

/** So that a namesake that passes never hides one that is skipped. */
function skippedFirst(tests: PlacedTest[]): PlacedTest[] {
  return tests.toSorted((a, b) => Number(b.outcome === 'skipped') - Number(a.outcome === 'skipped'));
}

export function successorsOf(old: PlacedTest[], now: PlacedTest[], files: ChangedTestFile[]): Successors {
  const changed = new Set(pathsOn('head', files));
  const successors: Successors = new Map();
  for (const { keyOf, inPlace, accepts } of pairings([old, now])) {
    const taken = new Set(successors.values());
    const free = now.filter((test) => !taken.has(test) && (inPlace || changed.has(test.source ?? '')));
    const candidates = groupedBy(skippedFirst(free), (test) => keyOf(test) ?? '');
    for (const test of skippedFirst(old)) {
      const key = !successors.has(test) && keyOf(test);
      const waiting = (key && candidates.get(key)) || [];
      const at = waiting.findIndex((other) => accepts?.(test, other) ?? true);
      if (at !== -1) successors.set(test, waiting.splice(at, 1)[0] as PlacedTest);
    }
  }
  return successors;
}

export function fateOf({ withNewCode, wasIdle }: OldResult, successor?: PlacedTest): OldTest['fate'] | undefined {
  if (wasIdle) return undefined;
  if (!successor) return 'removed';
  if (successor.outcome === 'skipped') return 'skipped';
  if (withNewCode === 'fails') return 'expectation_changed';
  return withNewCode === 'did_not_load' ? withNewCode : undefined;
}

/** By the source alone, for when the old tests were not run. */
export function changeInSource(test: PlacedTest, files: ChangedTestFile[]): WitnessedTest['change'] {
  const declared = files.find(({ head }) => head?.path === test.source)?.base?.declared;
  if (!declared) return 'added';
  const before = declared.get(declaredTitle(test, declared) ?? '');
  if (before === test.body) return 'kept';
  return before === undefined ? 'added' : 'edited';
}

/** Why the old tests that share a file with code may not hold, if any of them was edited or removed. */
export function gapInSharedFiles(files: ChangedTestFile[]): string | undefined {
  const now = new Set(files.flatMap(({ head }) => [...(head?.declared ?? [])].map((each) => each.join('\0'))));
  const lost = files.find(
    ({ sharedWithCode, base }) =>
      sharedWithCode && [...(base?.declared ?? [])].some((each) => !now.has(each.join('\0'))),
  );
  return lost && `Tests in ${lost.base?.path} were edited or removed, and they share that file with the code.`;
}
