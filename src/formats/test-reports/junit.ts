import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { SaxesParser } from 'saxes';
import { LIMITS } from '../../core/model/limits.ts';
import { WarrantError } from '../../core/model/problem.ts';
import type { TestResult } from '../../core/model/test-result.ts';
import { tooDeep } from '../../core/text/data-file.ts';
import { shorten } from '../../core/text/words.ts';
import { AS_UTF8, xmlText } from './xml-text.ts';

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
  /** The first status of its own, of a child or of its suite that is not understood. */
  unknownStatus?: string;
}

const MOST_NAME_CHARACTERS = 1000;
const TAGS = ['testsuites', 'testsuite', 'testcase'];
const TEXT = ['text', 'cdata'] as const;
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
const STATUS_NAME = /^(?:status|result|outcome|state)$/i;
const NO_PASS_IF_TRUE = /^(?:skip(?:ped)?|ignored?|disabled|incomplete|pending|todo|xfail|quarantined|failed)$/i;
const NO_PASS_IF_FALSE = /^(?:executed|enabled|run|ran|success(?:ful)?|pass(?:ed)?|ok)$/i;
/** The children of a test that hold its output or describe it. Any other may be a runner's word for no pass. */
const DESCRIBES_TEST =
  /^(?:system(?:out|err)|std(?:out|err)|output|logs?|propert(?:y|ies)|attachments?|artifacts?|screenshots?|attributes?|metadata|parameters?|description|tags?|labels?|links?|categor(?:y|ies)|steps?)$/;
/** A converter from TAP may leave the directive in the name. `#skip` is how RSpec writes a method. */
const TAP_DIRECTIVE = /(?:^|\s)#(?: *(?:SKIP|TODO)| +(?:[Ss]kip|[Tt]odo))(?:ped|PED)?\b/;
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
    if (parent?.marks.has('skipped')) {
      element.marks.add('skipped');
      element.unknownStatus ??= parent.unknownStatus;
    }
    return element;
  }
  const word = wordOf(tag);
  const mark = MARKS.get(word);
  if (mark) parent?.marks.add(mark === 'skipped' && attributes.type === 'todo' ? 'todo' : mark);
  else if (parent?.tag === 'testcase' && !DESCRIBES_TEST.test(word) && !STATUS_NAME.test(tag)) noteStatus(parent, tag);
  return element;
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
    suites: suites.map((suite) => nameOf(suite.attributes.name)),
    classname: nameOf(attributes.classname),
    name: nameOf(attributes.name),
    outcome: isTest ? outcomeOf(element) : 'failed',
    file: nameOf(attributes.file),
    place: placeOf(element, ancestors),
    unknownStatus,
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
  let statusText = '';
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
    // Only here, since the parser holds all text in memory while it has a listener.
    if (STATUS_NAME.test(tag))
      for (const event of TEXT)
        parser.on(event, (text) => {
          statusText += text;
        });
  });
  parser.on('closetag', () => {
    const [element, parent] = [open.pop() as Element, open.at(-1)];
    if (STATUS_NAME.test(element.tag)) {
      if (parent) noteStatus(parent, statusText.trim() || (element.attributes.value ?? element.tag));
      for (const event of TEXT) parser.off(event);
      statusText = '';
    }
    const test = resultOf(element, open);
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
