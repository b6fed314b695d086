import type { SourceTitle, TestResult } from '../../core/model/test-result.ts';
import { joinsTitlesOf, nameKey, nameKeys, spellingKeys, withoutLabels } from './spellings.ts';

/** Follows the tests that a plan calls by name. */
export interface NamedTests {
  /** Takes note of a test, and gives the names that fit it. */
  add(test: TestResult): string[];
  /** Tests that merely share the name cannot be told apart, so each of them, in each of its cases, must have passed. */
  passed(name: string): boolean;
}

function endingsOf(name: string): string[] {
  const words = nameKey(name).split(' ');
  return words.map((_, at) => words.slice(at).join(' '));
}

function namesByKey<Name>(names: Name[], keysOf: (name: Name) => string[]): Map<string, Name[]> {
  const index = new Map<string, Name[]>();
  for (const name of names) {
    for (const key of keysOf(name)) if (!index.get(key)?.push(name)) index.set(key, [name]);
  }
  return index;
}

/** `titles` are those of `names` that the source has as a test's whole title. Only they may match the end of a name. */
export function namedTests(names: string[], titles: SourceTitle[]): NamedTests {
  const byKey = namesByKey(names, spellingKeys);
  const byEnding = namesByKey(titles, ({ title }) => [nameKey(title)]);
  const seen = new Map(names.map((name) => [name, new Map<string, boolean>()]));
  return {
    add(test: TestResult): string[] {
      if (names.length === 0) return [];
      const endings = byEnding.size > 0 ? endingsOf(withoutLabels(test.name)) : [];
      const fitting = [
        ...[...nameKeys(test)].flatMap((key) => byKey.get(key) ?? []),
        ...endings
          .flatMap((key) => byEnding.get(key) ?? [])
          .flatMap(({ title, file }) => (joinsTitlesOf(file, test) ? title : [])),
      ];
      const passed = test.outcome === 'passed' || test.outcome === 'flaky';
      for (const name of fitting) {
        const [tests, key] = [seen.get(name), JSON.stringify([test.suites, test.classname, test.name])];
        tests?.set(key, passed || tests.get(key) === true);
      }
      return fitting;
    },
    passed(name: string): boolean {
      const outcomes = [...(seen.get(name)?.values() ?? [])];
      return outcomes.length > 0 && outcomes.every(Boolean);
    },
  };
}
