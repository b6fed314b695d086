import type { Finding } from '../model/gate.ts';
import type { Snapshot } from '../model/snapshot.ts';
import type { TestEdit } from '../model/test-edit.ts';
import { filesOf, quotedTests, witnessOf } from '../proofs/witness.ts';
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
  const placed = unique(edits.flatMap(({ path, line }) => (line ? path : [])));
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

/** The witness knows which old tests were deleted or skipped, but only in the files that its steps run. */
function unwitnessed(snapshot: Snapshot): TestEdit[] {
  const record = witnessOf(snapshot)?.record;
  if (!record || record.old_tests_unknown) return snapshot.testEdits;
  const compared = new Set(
    filesOf([...record.old_tests, ...record.tests.filter((test) => test.without_change !== 'not_run')]),
  );
  const withNewSkip = new Set(
    filesOf(record.tests.filter(({ change, head }) => change === 'added' && head === 'skipped')),
  );
  const unplaced = new Set(record.old_tests.flatMap(({ file, name }) => (file ? [] : name)));
  return snapshot.testEdits.filter(({ kind, path, name = '' }) => {
    const isAboutOldTests = kind === 'deleted' || (kind === 'skipped' && !withNewSkip.has(path));
    return !(isAboutOldTests && (compared.has(path) || unplaced.has(name)));
  });
}

export function testNotes(snapshot: Snapshot): Finding[] {
  const edits = unwitnessed(snapshot);
  return Object.entries(WORDINGS).flatMap(([kind, wording]) =>
    notesOfKind(
      edits.filter((edit) => edit.kind === kind),
      wording,
    ),
  );
}
