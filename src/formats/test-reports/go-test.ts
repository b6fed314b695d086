import { WarrantError } from '../../core/model/problem.ts';
import type { TestResult } from '../../core/model/test-result.ts';
import { shorten } from '../../core/text/words.ts';
import { eachLine, LET_IT_FINISH, nameOf } from './report-text.ts';

/** `go doc cmd/test2json` describes the fields. */
type GoEvent = Partial<Record<'Action' | 'Package' | 'Test' | 'Output' | 'ImportPath' | 'FailedBuild', unknown>>;

interface Package {
  name: string;
  /** The tests that began and have not ended. */
  open: Map<string, 'running' | 'paused'>;
  began: boolean;
  failed: boolean;
  /** The test in whose output a panic stands. */
  panicked?: string;
}

export const GO_EVENT = /^\{\s*"(?:Time|Action|ImportPath|Package)"\s*:/m;
export const FORMATS_READ = 'JUnit XML, TRX, CTRF or the output of `go test -json`';
/** Before Go 1.24, this line is plain text among the events. */
const NOT_BUILT = /^FAIL\s+(\S+) \[(?:build|setup) failed\]$/;
const OUTCOMES = new Map<unknown, TestResult['outcome']>([
  ['pass', 'passed'],
  ['fail', 'failed'],
  ['skip', 'skipped'],
]);

function resultOf(pack: string, name: string, outcome: TestResult['outcome']): TestResult {
  return { suites: [pack], classname: pack, name, outcome, place: pack };
}

function parsed(text: string): GoEvent | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * A time limit, an exit or a panic ends the process, and leaves tests without a result. One of them has failed only
 * if nothing else was running, so that a bystander is never taken to fail.
 */
function culpritsOf({ open, panicked }: Package): string[] {
  if (panicked !== undefined && !open.has(panicked)) return [];
  const running = [...open].filter(([, state]) => state === 'running').map(([name]) => name);
  const culprits: string[] = [];
  for (const name of running.sort((a, b) => a.length - b.length)) {
    const rival = culprits.findIndex((above) => !name.startsWith(`${above}/`));
    if (rival !== -1) return culprits.slice(0, rival);
    culprits.push(name);
  }
  return culprits;
}

function noteTest(pack: Package, test: string, { Action, Output }: GoEvent): TestResult[] {
  const outcome = OUTCOMES.get(Action);
  pack.began = true;
  if (Action === 'run' || Action === 'cont') pack.open.set(test, 'running');
  if (Action === 'pause') pack.open.set(test, 'paused');
  if (typeof Output === 'string' && Output.startsWith('panic: ')) pack.panicked = test;
  if (!outcome) return [];
  pack.open.delete(test);
  pack.failed ||= outcome === 'failed';
  return [resultOf(pack.name, test, outcome)];
}

/** What accounts for a package's failure, beyond the tests that reported their own. */
function failuresOf(pack: Package): TestResult[] {
  const culprits = culpritsOf(pack).map((test) => resultOf(pack.name, test, 'failed'));
  return culprits.length > 0 || pack.failed ? culprits : [resultOf(pack.name, pack.name, 'failed')];
}

/** Streams the tests of `go test -json`. Their class is their package's import path. */
export async function readGoTest(file: string, path: string, onTest: (test: TestResult) => void): Promise<void> {
  const packages = new Map<string, Package>();
  const unloaded = new Set<string>();
  /** Failed builds that no package has named as the cause of its own failure. */
  const builds = new Set<string>();
  const claimed = new Set<string>();
  let [events, last, lastIsCut] = [0, 0, false];
  const cutShort = (what: string): never => {
    throw new WarrantError({ path, line: last, cause: `The report is cut short (${what}).`, fix: LET_IT_FINISH });
  };
  const endPackage = (pack: Package, { Action, FailedBuild }: GoEvent): void => {
    packages.delete(pack.name);
    claimed.add(nameOf(FailedBuild));
    if (Action === 'fail' && !pack.began) unloaded.add(pack.name);
    else if (Action === 'fail') for (const failure of failuresOf(pack)) onTest(failure);
    else {
      // A benchmark has no event for its end.
      const unended = [...pack.open.keys()].find((test) => !test.startsWith('Benchmark'));
      if (unended) cutShort(`${shorten(unended, 120)} began and never ended`);
    }
  };
  await eachLine(file, path, (text, line) => {
    const event = text.startsWith('{') ? parsed(text) : null;
    [last, lastIsCut] = [line, text.startsWith('{') && !event];
    if (lastIsCut && GO_EVENT.test(text)) cutShort('this event is not whole');
    const notBuilt = NOT_BUILT.exec(text)?.[1];
    if (notBuilt) unloaded.add(nameOf(notBuilt));
    if (typeof event?.Action !== 'string') return;
    events += 1;
    if (event.Action === 'build-fail') builds.add(nameOf(event.ImportPath));
    if (event.Action.startsWith('build-')) return;
    const [name, test] = [nameOf(event.Package), nameOf(event.Test)];
    const pack: Package = packages.get(name) ?? { name, open: new Map(), began: false, failed: false };
    if (event.Action === 'start' && packages.has(name)) cutShort(`${shorten(name, 120)} began and never ended`);
    packages.set(name, pack);
    if (test) for (const result of noteTest(pack, test, event)) onTest(result);
    else if (OUTCOMES.has(event.Action)) endPackage(pack, event);
  });
  if (lastIsCut) cutShort('this event is not whole');
  for (const name of packages.keys()) cutShort(`${shorten(name, 120) || 'a package'} began and never ended`);
  for (const build of builds) if (!claimed.has(build)) unloaded.add(build.split(' ', 1)[0] as string);
  for (const name of unloaded) onTest({ ...resultOf(name, name, 'failed'), unloaded: true });
  if (events + unloaded.size === 0) {
    const cause = 'This is not a test report in a format that Warrant reads.';
    throw new WarrantError({ path, cause, fix: `Have the test runner write ${FORMATS_READ}.` });
  }
}
