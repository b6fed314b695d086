// The changed files that hold tests or serve them.
import { namesOf } from '../../core/model/files.ts';
import type { SnapshotFile } from '../../core/model/snapshot.ts';
import type { Side, WitnessedChange } from './change.ts';
import { type Declarations, declarationsIn } from './declarations.ts';

export interface TestFileVersion {
  path: string;
  declared: Declarations;
  /** A JavaScript module that others import. */
  isHelper: boolean;
  /** It has Go's `TestMain`, which decides whether its package's tests run. */
  runsOthers: boolean;
}

/** A side is absent where the file is not there, or is no test there. */
export interface ChangedTestFile extends Partial<Record<Side, TestFileVersion>> {
  /** It is code with tests in it, so neither can be swapped without the other. */
  sharedWithCode: boolean;
}

const TESTS_IN_CODE = /^\s*#\[(?:cfg\(test\)|(?:\w+::)?test\b)|\bimport\.meta\.vitest\b/m;
const MAY_HOLD_TESTS = /\.(?:rs|[cm]?[jt]sx?)$/;

export async function versionOf(change: WitnessedChange, side: Side, path: string): Promise<TestFileVersion> {
  const text = await change.textOf(side, path);
  const [isHelper, runsOthers] = [/^(?:export\b|(?:module\.)?exports\b)/m.test(text), /^func TestMain\(/m.test(text)];
  return { path, declared: declarationsIn(path, text), isHelper, runsOthers };
}

async function changedTestFile(change: WitnessedChange, file: SnapshotFile): Promise<ChangedTestFile[]> {
  const found: ChangedTestFile = { sharedWithCode: false };
  const sides: [Side, string | false][] = [
    ['head', file.status !== 'removed' && file.path],
    ['base', file.status !== 'added' && (namesOf(file)[0] as string)],
  ];
  for (const [side, path] of sides) {
    if (!path) continue;
    const isTest = change.isTest(path);
    if (!isTest && !(MAY_HOLD_TESTS.test(path) && TESTS_IN_CODE.test(await change.textOf(side, path)))) continue;
    found[side] = await versionOf(change, side, path);
    found.sharedWithCode ||= !isTest;
  }
  return found.head || found.base ? [found] : [];
}

export async function changedTestFiles(change: WitnessedChange): Promise<ChangedTestFile[]> {
  const files = change.snapshot.files.filter(({ role }) => role !== 'record');
  return (await Promise.all(files.map((file) => changedTestFile(change, file)))).flat();
}

export function declaresTests({ declared }: TestFileVersion): boolean {
  return declared.size > 0;
}

export function pathsOn(side: Side, files: ChangedTestFile[]): string[] {
  return files.flatMap((file) => file[side]?.path ?? []);
}

export function versionsOn(side: Side, files: ChangedTestFile[]): TestFileVersion[] {
  return files.flatMap((file) => file[side] ?? []);
}
