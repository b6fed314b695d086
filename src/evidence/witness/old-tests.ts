// Follows each old test to the head, and says what became of it.
import type { OldTest, WitnessedTest } from '../../generated/witness.ts';
import { declaredTitle, ownTitle } from './declarations.ts';
import { groupedBy } from './grouped.ts';
import type { OldResult } from './old-run.ts';
import type { PlacedTest } from './placing.ts';
import { type ChangedTestFile, pathsOn } from './test-files.ts';

/** For each old test that is still there, what it is now. */
export type Successors = Map<PlacedTest, PlacedTest>;

/** A case's place in its table, as in pytest's `test_style[options3-red]` and JUnit's `[4] red`. */
const CASE_NUMBER = /(?<=[A-Za-z_])\d+(?=[-\]])|(?<=\[)\d+(?=\] )/g;

/** A case that is put into a table renumbers those after it. */
function unnumbered({ identity, name }: PlacedTest): string {
  const cases = name.replace(/\[.*/s, (rest) => rest.replace(CASE_NUMBER, ''));
  return identity.slice(0, identity.length - name.length) + cases;
}

/** Each way pairs what those before it left. A test may move to another file or group, or be renamed. */
const WAYS: ((test: PlacedTest) => string | undefined)[] = [
  // Of namesakes, the one with the same text.
  ({ identity, body }: PlacedTest): string => `${identity}\0${body}`,
  ({ identity }: PlacedTest): string => identity,
  unnumbered,
  (test: PlacedTest): string => `${ownTitle(test)}\0${test.body}`,
  ownTitle,
  // The cases of one table share a body, and differ in what follows the title.
  ({ body, name }: PlacedTest): string | undefined => body && `${body}\0${/[/[(].*/s.exec(name)?.[0]}`,
];
const WAYS_IN_PLACE = 3;

/** So that a namesake that passes never hides one that is skipped. */
function skippedFirst(tests: PlacedTest[]): PlacedTest[] {
  return tests.toSorted((a, b) => Number(b.outcome === 'skipped') - Number(a.outcome === 'skipped'));
}

export function successorsOf(old: PlacedTest[], now: PlacedTest[], files: ChangedTestFile[]): Successors {
  const changed = new Set(pathsOn('head', files));
  const successors: Successors = new Map();
  for (const [at, keyOf] of WAYS.entries()) {
    const taken = new Set(successors.values());
    // A test cannot have moved into a file that did not change.
    const free = now.filter((test) => !taken.has(test) && (at < WAYS_IN_PLACE || changed.has(test.source ?? '')));
    const candidates = groupedBy(skippedFirst(free), (test) => keyOf(test) ?? '');
    for (const test of skippedFirst(old)) {
      const key = keyOf(test);
      const successor = key && !successors.has(test) && candidates.get(key)?.shift();
      if (successor) successors.set(test, successor);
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
