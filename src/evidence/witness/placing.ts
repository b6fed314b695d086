// Which file a reported test is in. Runners say it in many ways, and some do not say it.
import { ancestorsOf, baseName, joinPath, parentOf, stemOf } from '../../core/model/files.ts';
import type { TestResult } from '../../core/model/test-result.ts';
import { groupedBy } from '../../core/text/grouped.ts';
import type { Side, WitnessedChange } from './change.ts';
import { goModuleIn } from './covered-paths.ts';
import { declaredTitle } from './declarations.ts';
import type { StepRun } from './runs.ts';
import { type ChangedTestFile, type TestFileVersion, versionsOn } from './test-files.ts';

export interface PlacedTest extends TestResult {
  /** The same in every run for one test, and for its namesakes. */
  identity: string;
  /** Its file, from the repository's root. */
  source?: string;
  /** Its text, where its file changed and declares it. */
  body?: string;
  /** It failed for want of something that only the other side's code has. */
  lacksCode?: boolean;
}

export interface PlacedRun extends StepRun {
  tests: PlacedTest[];
}

export type Placer = (run: StepRun) => PlacedRun;

const SOURCE_ENDING = /\.(?:py|java|kt|scala|groovy|cs|fs|vb|php|rb|rs)$/;

function endsWithPath(path: string, end: string): boolean {
  return path === end || path.endsWith(`/${end}`);
}

/** The paths that a name may stand for: a file from some folder, or a module and class such as `tests.test_a.TestB`. */
function pathsNamed(hint: string, byName: Map<string, string[]>): string[] {
  const path = hint.replaceAll('\\', '/').replace(/^(?:file:\/\/|\.\/)/, '');
  const files = (byName.get(baseName(path)) ?? []).filter((each) => baseName(each) === baseName(path));
  const asFile = files.includes(path) ? [path] : files.filter((each) => endsWithPath(each, path));
  if (asFile.length > 0 || /[/ ]/.test(path)) return asFile;
  const parts = path.split(/[.$+]|::/);
  const named = (end: number): string[] => byName.get(parts[end - 1] as string) ?? [];
  const ends = parts.map((_, at) => parts.length - at);
  const asModule = ends.flatMap((end) =>
    named(end).filter((each) => endsWithPath(each.replace(SOURCE_ENDING, ''), parts.slice(0, end).join('/'))),
  );
  // The folders of C# and Kotlin need not follow their namespaces.
  return asModule.length > 0 ? asModule : ends.flatMap(named).filter((each) => /\.(?:cs|fs|vb|kt)$/.test(each));
}

/** Go names only the package, by the path that its module's go.mod gives it. */
async function goPackage(change: WitnessedChange, side: Side, path: string): Promise<string | undefined> {
  if (!path.endsWith('.go')) return undefined;
  for (const folder of ancestorsOf(path).reverse()) {
    const module = goModuleIn(await change.textOf(side, joinPath(folder, 'go.mod')));
    if (module) return joinPath(module, parentOf(path).slice(folder ? folder.length + 1 : 0));
  }
  return undefined;
}

function indexByName(paths: string[]): Map<string, string[]> {
  const modules = paths.filter((path) => SOURCE_ENDING.test(path));
  return new Map([
    ...groupedBy(modules, (path) => baseName(path).replace(SOURCE_ENDING, '')),
    ...groupedBy(paths, baseName),
  ]);
}

/** For the runs whose tests are those of `side`. */
export async function placerFor(change: WitnessedChange, side: Side, files: ChangedTestFile[]): Promise<Placer> {
  const changed = new Map(versionsOn(side, files).map((version) => [version.path, version]));
  const byName = indexByName([...new Set([...change.testPaths[side], ...changed.keys()])]);
  const packages = new Map<string, string | undefined>();
  for (const path of changed.keys()) packages.set(path, await goPackage(change, side, path));
  const remembered = new Map<string, string[]>();
  const named = (hint: string): string[] => {
    if (!remembered.has(hint)) remembered.set(hint, pathsNamed(hint, byName));
    return remembered.get(hint) as string[];
  };

  const sourceOf = (test: TestResult): string | undefined => {
    // A file that stands for a test has its path as its name.
    const ownName = /\.[cm]?[jt]sx?$/.test(test.name) || test.unloaded ? [test.name] : [];
    const hints = [test.file ?? '', test.classname, ...test.suites.slice(0, 1), ...ownName];
    const paths = hints.map(named).find(({ length }) => length > 0);
    if (paths?.length === 1) return paths[0];
    // A file that is no test file may have been compiled from one.
    const declares = ({ path, declared }: TestFileVersion): boolean =>
      (paths?.includes(path) ?? (!test.file || stemOf(test.file) === stemOf(path))) &&
      (packages.get(path) ?? test.classname) === test.classname &&
      declaredTitle(test, declared) !== undefined;
    return [...changed.values()].find(declares)?.path;
  };

  return (run: StepRun): PlacedRun => ({
    ...run,
    tests: run.tests.flatMap((test) => {
      const source = sourceOf(test);
      // Node's runner reports each file under test/ that has no tests as one that passes.
      if (test.outcome === 'passed' && test.name === source && changed.get(source)?.isHelper) return [];
      const declared = changed.get(source ?? '')?.declared;
      const identity = [run.step.name, test.file, ...test.suites, test.classname, test.name].join('\0');
      return { ...test, identity, source, body: declared?.get(declaredTitle(test, declared) ?? '') };
    }),
  });
}

/** Tells whether a test's file, its package or the whole suite could not be loaded in a run. */
export function loadFailuresOf(run: PlacedRun): (test: PlacedTest) => boolean {
  if (run.tests.length === 0) return () => !run.record.passed;
  const unloaded = run.tests.filter((test) => test.unloaded);
  return (test: PlacedTest): boolean =>
    unloaded.some(({ source, classname }) => (source ? source === test.source : classname === test.classname));
}

export function byIdentity(tests: PlacedTest[]): Map<string, PlacedTest[]> {
  return groupedBy(
    tests.filter(({ unloaded }) => !unloaded),
    ({ identity }) => identity,
  );
}
