import type { Finding } from '../model/gate.ts';
import type { Snapshot } from '../model/snapshot.ts';
import type { TestEdit } from '../model/test-edit.ts';
import { quotedTests, witnessOf } from '../proofs/witness.ts';
import { listOf, unique } from '../text/words.ts';

interface Wording {
  code: string;
  /** After "The change", where no test's name is known. */
  unnamed: string;
  /** Before the tests' names. */
  verb?: string;
  next: string;
}

const WORDINGS: Record<TestEdit['kind'], Wording> = {
  deleted: {
    code: 'tests_deleted',
    unnamed: 'deletes tests',
    verb: 'deletes or replaces',
    next: 'Check that what they covered is gone or still tested.',
  },
  skipped: {
    code: 'tests_skipped',
    unnamed: 'skips a test',
    verb: 'skips',
    next: 'Check that the mark hides no failure.',
  },
  focused: {
    code: 'tests_focused',
    unnamed: 'runs only some tests',
    verb: 'runs only',
    next: 'Have the mark removed: it keeps other tests from running.',
  },
  settings: {
    code: 'test_settings_changed',
    unnamed: 'edits test settings',
    next: 'Check that every test still runs, and as strictly.',
  },
};

/** Further files share one note. */
const MOST_NOTES_OF_A_KIND = 20;

function noteOnFiles(paths: string[], { code, unnamed, next }: Wording): Finding[] {
  const reason = `The change ${unnamed}: ${listOf(paths)}.`;
  return paths.length > 0 ? [{ status: 'note', code, owner: 'brain', paths, reason, next }] : [];
}

function noteOnFile(path: string, edits: TestEdit[], { code, unnamed, verb, next }: Wording): Finding {
  const inOrder = edits.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
  const names = unique(inOrder.flatMap(({ name }) => name || [])).map((name) => ({ name }));
  const reason = `The change ${names.length > 0 ? `${verb} ${quotedTests(names)}` : unnamed}.`;
  return { status: 'note', code, owner: 'brain', paths: [path], line: inOrder[0]?.line, reason, next };
}

function notesOfKind(edits: TestEdit[], wording: Wording): Finding[] {
  const paths = unique(edits.map(({ path }) => path));
  const placed = unique(edits.flatMap(({ path, line, name }) => (line || name ? path : [])));
  const apart = placed.slice(0, MOST_NOTES_OF_A_KIND);
  const editsIn = (path: string): TestEdit[] => edits.filter((edit) => edit.path === path);
  return [
    ...apart.map((path) => noteOnFile(path, editsIn(path), wording)),
    ...noteOnFiles(
      paths.filter((path) => !apart.includes(path)),
      wording,
    ),
  ];
}

export function testNotes(snapshot: Snapshot): Finding[] {
  const record = witnessOf(snapshot)?.record;
  // What the witness saw of the old tests replaces these guesses.
  const known = record && !record.old_tests_unknown ? ['deleted', 'skipped'] : [];
  const edits = snapshot.testEdits.filter(({ kind }) => !known.includes(kind));
  return Object.entries(WORDINGS).flatMap(([kind, wording]) =>
    notesOfKind(
      edits.filter((edit) => edit.kind === kind),
      wording,
    ),
  );
}
