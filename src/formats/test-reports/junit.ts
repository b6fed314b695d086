import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { SaxesParser } from 'saxes';
import { LIMITS } from '../../core/model/limits.ts';
import { WarrantError } from '../../core/model/problem.ts';
import { tooDeep } from '../../core/text/data-file.ts';
import { shorten } from '../../core/text/words.ts';
import { AS_UTF8, xmlText } from './xml-text.ts';

export interface TestResult {
  /** From the outermost. */
  suites: string[];
  classname: string;
  name: string;
  /** `flaky` passed on a rerun. */
  outcome: 'passed' | 'flaky' | 'failed' | 'skipped';
  /** Its source, where the runner names it. */
  file?: string;
  /** Its suite's element and its source line, which every attempt at one test shares. */
  place?: string;
  /** Why it counts as skipped, though the runner did not say so. */
  unknownStatus?: string;
}

type Attributes = Record<string, string>;
type Mark = 'failed' | 'flaky' | 'skipped' | 'todo';

interface Element {
  tag: string;
  attributes: Attributes;
  /** Its position among the report's elements. */
  number: number;
  /** What its own children say about it. */
  marks: Set<Mark>;
  /** A test below it accounts for a count of failures. */
  explained: boolean;
  holdsTests: boolean;
}

const MOST_NAME_CHARACTERS = 1000;
const TAGS = ['testsuites', 'testsuite', 'testcase'];
const WORDS: Record<Mark, string> = {
  failed: 'failure error rerunfailure rerunerror fail failed errored broken panicked crashed timeout timedout',
  flaky: 'flakyfailure flakyerror flaky',
  skipped:
    'skipped skip notrun disabled suppressed pending ignored untested incomplete inconclusive canceled cancelled aborted blocked',
  todo: 'todo',
};
/** Child elements, and the values of `status` and `result` that some runners write in their place. */
const MARKS = new Map(
  Object.entries(WORDS).flatMap(([mark, words]) => words.split(' ').map((word) => [word, mark as Mark] as const)),
);
/** GoogleTest, Bazel and CTest write `run` and `completed`, and add an element for a failure. */
const PASSES = /^(?:pass(?:ed)?|success(?:ful)?|succeeded|ok|run|completed?|)$/;
const STATUS_ATTRIBUTE = /^(?:status|result|outcome|state)$/i;
const FLAGS = ['skipped', 'ignored', 'disabled', 'incomplete'];
/** Runners copy colour codes from a test's output into the report, though XML forbids them. */
const HARMLESS_ERROR = /: (disallowed character|malformed character entity)\.$/;

function nameOf(text: string | undefined): string {
  // Node's runner escapes a quotation mark twice.
  return shorten((text ?? '').replaceAll('&quot;', '"').trim(), MOST_NAME_CHARACTERS);
}

function outcomeOf({ marks }: Element): TestResult['outcome'] {
  // A test marked as to-do is expected to fail, and its runner does not count it.
  if (marks.has('todo')) return 'skipped';
  return (['failed', 'skipped', 'flaky'] as const).find((mark) => marks.has(mark)) ?? 'passed';
}

function statusWords(attributes: Attributes): string[] {
  return Object.keys(attributes).flatMap((key) =>
    STATUS_ATTRIBUTE.test(key) ? (attributes[key] as string).toLowerCase().replace(/[\s_-]/g, '') : [],
  );
}

/** A status that is not known to be a pass is none. */
function marksOfTest(attributes: Attributes): Mark[] {
  const stated = statusWords(attributes).flatMap((word) => (PASSES.test(word) ? [] : [MARKS.get(word) ?? 'skipped']));
  const flagged =
    FLAGS.some((flag) => /^(?:true|1)$/i.test(attributes[flag] ?? '')) || /^false$/i.test(attributes.executed ?? '');
  return [...stated, ...(flagged ? ['skipped' as const] : []), ...(attributes.failure ? ['failed' as const] : [])];
}

/** A suite's `skipped` and `disabled` are counts, so only its status or an element of its own says that it did not run. */
function isSkippedSuite({ tag, attributes, marks }: Element): boolean {
  return (
    tag === 'testsuite' &&
    (marks.has('skipped') || statusWords(attributes).some((word) => MARKS.get(word) === 'skipped'))
  );
}

function openElement(tag: string, attributes: Attributes, parent: Element | undefined, number: number): Element {
  const mark = MARKS.get(tag);
  if (mark) parent?.marks.add(mark === 'skipped' && attributes.type === 'todo' ? 'todo' : mark);
  if (parent && tag === 'testcase') parent.holdsTests = true;
  const marks = new Set(tag === 'testcase' ? marksOfTest(attributes) : []);
  if (parent && TAGS.includes(tag) && isSkippedSuite(parent)) marks.add('skipped');
  return { tag, attributes, number, marks, explained: false, holdsTests: false };
}

/** Surefire marks its reruns, so a name that it repeats is another test. */
function placeOf({ tag, attributes }: Element, ancestors: Element[]): string | undefined {
  const isSurefire = ancestors[0]?.attributes['xsi:noNamespaceSchemaLocation']?.includes('surefire');
  return tag !== 'testcase' || isSurefire ? undefined : `${ancestors.at(-1)?.number}:${attributes.line ?? ''}`;
}

/**
 * A suite can fail with no failing test, as when it cannot be loaded. It then stands as a failed test. A test that holds
 * others is read as their suite.
 */
function resultOf(element: Element, ancestors: Element[]): TestResult | null {
  const { tag, attributes, marks, explained, holdsTests } = element;
  if (!TAGS.includes(tag)) return null;
  const isTest = tag === 'testcase' && !holdsTests;
  const counted = Number(attributes.failures) > 0 || Number(attributes.errors) > 0;
  if (!isTest && !marks.has('failed') && (explained || !counted)) return null;
  if (!isTest || marks.has('failed') || marks.has('flaky')) {
    for (const ancestor of ancestors) ancestor.explained = true;
  }
  const suites = ancestors.filter((each) => each.tag === 'testsuite' || each.tag === 'testcase');
  const unknownStatus = statusWords(attributes).find((word) => !PASSES.test(word) && !MARKS.has(word));
  return {
    suites: suites.map((suite) => nameOf(suite.attributes.name)),
    classname: nameOf(attributes.classname),
    name: nameOf(attributes.name),
    outcome: isTest ? outcomeOf(element) : 'failed',
    file: nameOf(attributes.file),
    place: placeOf(element, ancestors),
    unknownStatus: unknownStatus && shorten(unknownStatus, 40),
  };
}

/**
 * Streams a JUnit XML report's tests to `onTest`. It throws a WarrantError for a report that is not whole and
 * well formed, and the tests seen until then must not be used.
 */
export async function readJunit(file: string, path: string, onTest: (test: TestResult) => void): Promise<void> {
  const parser = new SaxesParser();
  const open: Element[] = [];
  let opened = 0;
  let ended = false;
  let empty = true;
  const refuse = (cause: string, fix: string): never => {
    throw new WarrantError({ path, line: parser.line, cause, fix });
  };
  parser.on('error', ({ message }) => {
    if (HARMLESS_ERROR.test(message)) return;
    const what = shorten(message.replace(/^\d+:\d+: /, '').replace(/\.$/, ''), 120);
    const cause = ended ? `The report is cut short (${what}).` : `The report is not well-formed XML (${what}).`;
    refuse(
      empty ? 'The report is empty.' : cause,
      'Check that the test runner finishes, and that only it writes there.',
    );
  });
  parser.on('xmldecl', ({ encoding }) => {
    if (encoding && !normalizeEncoding(encoding)) refuse(`The encoding ${shorten(encoding, 40)} is unknown.`, AS_UTF8);
  });
  parser.on('doctype', (text) => {
    if (text.includes('<!ENTITY')) refuse('The report declares entities, which are never expanded.', 'Remove them.');
  });
  parser.on('opentag', ({ name, attributes }) => {
    const tag = name.slice(name.indexOf(':') + 1).toLowerCase();
    if (open.length === 0 && !TAGS.includes(tag)) {
      refuse(`This is not a JUnit report: it starts with <${shorten(name, 40)}>.`, 'Narrow the glob to the reports.');
    }
    if (open.length >= LIMITS.nesting) throw new WarrantError(tooDeep(path, parser.line));
    open.push(openElement(tag, attributes, open.at(-1), opened++));
  });
  parser.on('closetag', () => {
    const test = resultOf(open.pop() as Element, open);
    if (test) onTest(test);
  });
  for await (const piece of xmlText(file, path)) {
    const text: string = empty ? piece.trimStart() : piece;
    empty &&= text === '';
    parser.write(text);
  }
  ended = true;
  parser.close();
}
