import { WarrantError } from '../../core/model/problem.ts';
import type { TestResult } from '../../core/model/test-result.ts';
import { shorten } from '../../core/text/words.ts';
import { missingNameIn } from './missing-name.ts';
import { nameOf } from './report-text.ts';
import { type Attributes, readXml } from './xml.ts';

type JunitMark = 'failed' | 'flaky' | 'skipped' | 'todo';

interface Element {
  tag: string;
  attributes: Attributes;
  /** Its position among the report's elements. */
  number: number;
  /** What its own children say about it. */
  marks: Set<JunitMark>;
  /** A test below it accounts for a count of failures. */
  explained: boolean;
  holdsTests: boolean;
  holdsSuites?: boolean;
  /** The `message` of its failure or error. */
  message?: string;
  /** The first status of its own, of a child or of its suite that is not understood. */
  unknownStatus?: string;
}

const MOST_UNLISTED_TESTS = 1_000_000;
const TAGS = ['testsuites', 'testsuite', 'testcase'];
const WORDS: Record<JunitMark, string> = {
  failed: 'failure error rerunfailure rerunerror fail failed errored broken panicked crashed timeout timedout',
  flaky: 'flakyfailure flakyerror flaky',
  skipped:
    'skipped skip notrun disabled suppressed pending ignored untested incomplete inconclusive canceled cancelled aborted blocked',
  todo: 'todo',
};
/** Child elements, and the values of `status` and `result` that some runners write in their place. */
const MARKS = new Map(
  Object.entries(WORDS).flatMap(([mark, words]) => words.split(' ').map((word) => [word, mark as JunitMark] as const)),
);
/** GoogleTest, Bazel and CTest write `run` and `completed`, and add an element for a failure. */
const PASSES = /^(?:pass(?:ed)?|success(?:ful)?|succeeded|ok|run|completed?|)$/;
const STATUS_NAME = /^(?:status|result|outcome|state)$/i;
const NO_PASS_IF_TRUE = /^(?:skip(?:ped)?|ignored?|disabled|incomplete|pending|todo|xfail|quarantined|failed)$/i;
const NO_PASS_IF_FALSE = /^(?:executed|enabled|run|ran|success(?:ful)?|pass(?:ed)?|ok)$/i;
/** The children of a test that hold its output or describe it. Any other may be a runner's word for no pass. */
const DESCRIBES_TEST =
  /^(?:system(?:out|err)|std(?:out|err)|output|logs?|propert(?:y|ies)|attachments?|artifacts?|screenshots?|attributes?|metadata|parameters?|description|tags?|labels?|links?|categor(?:y|ies)|steps?)$/;
/** A converter from TAP may leave the directive in the name. `#skip` is how RSpec writes a method. */
const TAP_DIRECTIVE = /(?:^|\s)#(?: *(?:SKIP|TODO)| +(?:[Ss]kip|[Tt]odo))(?:ped|PED)?\b/;
const JAVASCRIPT_FILE = /\.[cm]?[jt]sx?$/;

/** Node's runner escapes a quotation mark twice. */
function textOf(attribute: string | undefined): string {
  return nameOf(attribute?.replaceAll('&quot;', '"'));
}

function outcomeOf({ marks }: Element): TestResult['outcome'] {
  // A test marked as to-do is expected to fail, and its runner does not count it.
  if (marks.has('todo')) return 'skipped';
  return (['failed', 'skipped', 'flaky'] as const).find((mark) => marks.has(mark)) ?? 'passed';
}

function wordOf(text: string): string {
  return text.toLowerCase().replace(/[\s_-]/g, '');
}

/** A status that is not known to be a pass is none. That of a suite counts only if it says that nothing ran. */
function noteStatus(element: Element, status: string): void {
  const word = wordOf(status);
  if (PASSES.test(word)) return;
  const mark = MARKS.get(word);
  if (!mark) element.unknownStatus ??= shorten(word, 40);
  if (element.tag === 'testcase' || !mark || mark === 'skipped') element.marks.add(mark ?? 'skipped');
}

function noteAttributes(element: Element): void {
  const { tag, attributes, marks } = element;
  // A suite's `skipped="1"` and `passed="0"` are counts.
  const [yes, no] = tag === 'testcase' ? [/^(?:true|yes|1)$/i, /^(?:false|no|0)$/i] : [/^true$/i, /^false$/i];
  for (const [key, value] of Object.entries(attributes)) {
    if (STATUS_NAME.test(key)) noteStatus(element, value);
    else if (yes.test(value) ? NO_PASS_IF_TRUE.test(key) : no.test(value) && NO_PASS_IF_FALSE.test(key)) {
      // A suite has no success as soon as one of its tests fails.
      if (tag === 'testcase' || !/^(?:success|pass|ok|fail)/i.test(key)) marks.add('skipped');
    }
  }
  if (tag === 'testcase' && attributes.failure) marks.add('failed');
  if (TAP_DIRECTIVE.test(attributes.name ?? '')) marks.add('skipped');
}

function openElement(tag: string, attributes: Attributes, parent: Element | undefined, number: number): Element {
  const element: Element = { tag, attributes, number, marks: new Set(), explained: false, holdsTests: false };
  if (TAGS.includes(tag)) {
    noteAttributes(element);
    if (parent && tag === 'testcase') parent.holdsTests = true;
    else if (parent) parent.holdsSuites = true;
    if (parent?.marks.has('skipped')) {
      element.marks.add('skipped');
      element.unknownStatus ??= parent.unknownStatus;
    }
    return element;
  }
  const word = wordOf(tag);
  const mark = MARKS.get(word);
  if (parent && mark === 'failed') parent.message = attributes.message;
  if (mark) parent?.marks.add(mark === 'skipped' && attributes.type === 'todo' ? 'todo' : mark);
  else if (parent?.tag === 'testcase' && !DESCRIBES_TEST.test(word) && !STATUS_NAME.test(tag)) noteStatus(parent, tag);
  return element;
}

/** Surefire marks its reruns, so a name that it repeats is another test. */
function placeOf({ tag, attributes }: Element, ancestors: Element[]): string | undefined {
  const isSurefire = ancestors[0]?.attributes['xsi:noNamespaceSchemaLocation']?.includes('surefire');
  return tag !== 'testcase' || isSurefire ? undefined : `${ancestors.at(-1)?.number}:${attributes.line ?? ''}`;
}

/** Each runner has its own way to report a file or package that it could not load as if it were a failed test. */
function standsForUnloaded({ attributes, message }: Element, suite: Attributes = {}): boolean {
  const { name = '', classname } = attributes;
  const node = classname === 'test' && message === 'test failed' && !suite.name;
  const vitest = classname !== 'test' && name === suite.name && suite.tests === '1';
  const jest = classname === 'Test suite failed to run';
  const mocha = name === 'Uncaught error outside test suite';
  const pytest = message === 'collection failure';
  const gotestsum = name === 'TestMain' && suite.tests === '0';
  return ((node || vitest) && JAVASCRIPT_FILE.test(name)) || jest || mocha || pytest || gotestsum;
}

/**
 * A suite can fail with no failing test, as when it cannot be loaded. It then stands as a failed test. A test that holds
 * others is read as their suite.
 */
function resultOf(element: Element, ancestors: Element[]): TestResult | null {
  const { tag, attributes, marks, explained, holdsTests, unknownStatus } = element;
  if (!TAGS.includes(tag)) return null;
  const isTest = tag === 'testcase' && !holdsTests;
  const counted = Number(attributes.failures) > 0 || Number(attributes.errors) > 0;
  if (!isTest && !marks.has('failed') && (explained || !counted)) return null;
  if (!isTest || marks.has('failed') || marks.has('flaky')) {
    for (const ancestor of ancestors) ancestor.explained = true;
  }
  const suites = ancestors.filter((each) => each.tag === 'testsuite' || each.tag === 'testcase');
  return {
    suites: suites.map((suite) => textOf(suite.attributes.name)),
    classname: textOf(attributes.classname),
    name: textOf(attributes.name),
    outcome: isTest ? outcomeOf(element) : 'failed',
    file: textOf(attributes.file),
    place: placeOf(element, ancestors),
    unknownStatus,
    ...(marks.has('failed') && { missingName: missingNameIn(element.message) }),
    ...(isTest && marks.has('failed') && standsForUnloaded(element, suites.at(-1)?.attributes) && { unloaded: true }),
  };
}

/** The tests that a suite counts and does not list, less the failure that the suite itself stands for. */
function unlistedTests({
  tag,
  attributes,
  marks,
  holdsTests,
  holdsSuites,
}: Element): [TestResult['outcome'], number][] {
  if (tag !== 'testsuite' || holdsTests || holdsSuites) return [];
  const sum = (...keys: string[]): number =>
    keys.reduce((total, key) => total + (/^\d+$/.test(attributes[key] ?? '') ? Number(attributes[key]) : 0), 0);
  const [tests, failed] = [sum('tests'), sum('failures', 'errors')];
  const others = Math.max(0, tests - failed);
  const skipped = marks.size > 0 ? others : Math.min(others, sum('skipped', 'skip', 'skips', 'disabled', 'ignored'));
  return [
    ['failed', Math.max(0, Math.min(failed, tests) - 1)],
    ['skipped', skipped],
    ['passed', others - skipped],
  ];
}

/**
 * Streams a JUnit XML report's tests to `onTest`. It throws a WarrantError for a report that is not whole and
 * well formed, and the tests seen until then must not be used.
 */
export function readJunit(file: string, path: string, onTest: (test: TestResult) => void): Promise<void> {
  const open: Element[] = [];
  let [opened, unlisted] = [0, 0];
  const close = (tag: string, text: string): void => {
    const [element, parent] = [open.pop() as Element, open.at(-1)];
    if (parent && STATUS_NAME.test(tag)) noteStatus(parent, text || (element.attributes.value ?? tag));
    if (parent && tag === 'failure') parent.message ??= text;
    const test = resultOf(element, open);
    if (test) onTest(test);
    for (const [outcome, count] of unlistedTests(element)) {
      unlisted += count;
      if (!(unlisted <= MOST_UNLISTED_TESTS)) {
        const cause = 'The report counts over a million tests that it does not list.';
        throw new WarrantError({ path, cause, fix: 'Have the test runner list each test.' });
      }
      // Without even their suite's name, so that they prove no criterion.
      for (let at = 0; at < count; at++) onTest({ suites: [], classname: '', name: '', outcome });
    }
  };
  return readXml(file, path, {
    kind: 'a JUnit report',
    roots: TAGS,
    // jest-junit gives a failure's message only as its text.
    wantsText: (tag, { message }) => STATUS_NAME.test(tag) || (tag === 'failure' && message === undefined),
    open: (tag, attributes) => open.push(openElement(tag, attributes, open.at(-1), opened++)),
    close,
  });
}
