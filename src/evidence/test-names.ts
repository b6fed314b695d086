import type { Criterion } from '../core/model/task.ts';
import { normalised } from '../core/model/unicode.ts';
import { shorten, unique } from '../core/text/words.ts';
import type { TestResult } from '../formats/test-reports/junit.ts';
import { idFinder, tokensOf, withDots } from './id-finder.ts';

const MOST_SHOWN_CHARACTERS = 200;

/** For people. Node's runner gives every test the class `test`, and pytest every suite the name `pytest`. */
export function displayName({ suites, classname, name }: TestResult): string {
  const parts = unique([...suites, classname].filter((part) => part !== 'test' && part !== 'pytest'));
  return shorten([...parts, name].filter(Boolean).join(' > ') || '(no name)', MOST_SHOWN_CHARACTERS);
}

/** The ids of criteria and test cases that a test's full name holds, provided that it holds the task's id too. */
export function idsInName(taskId: string, criteria: Criterion[]): (test: TestResult) => string[] {
  const ids = unique(criteria.flatMap(({ id, testCases }) => [id, ...testCases]));
  const [findTask, findIds] = [idFinder([taskId]), idFinder(ids)];
  const findDotted = idFinder(ids.filter((id) => /\d\.\d/.test(id)));
  return ({ suites, classname, name }: TestResult): string[] => {
    // An empty token ends each part, so no id is pieced together from two.
    const task = findTask(unique([...suites, classname, name]).flatMap((part) => [...tokensOf(part), '']));
    return task.ids.length ? [...findIds(task.rest).ids, ...findDotted(withDots(task.rest)).ids] : [];
  };
}

/** A test's name with the many ways to join file, class, suite and test made one. */
export function nameKey(name: string): string {
  const spaced = normalised(name, 'NFKC').toLowerCase().replace(/\s+/g, ' ');
  return spaced
    .replace(/\.py::| [>›] |::|[.#/]/g, ' ')
    .replace(/ +/g, ' ')
    .trim();
}

/** Every name by which a criterion may call a test: its own, with or without arguments, suites, class or file. */
export function nameKeys({ suites, classname, name }: TestResult): Set<string> {
  const argumentsAt = /[\])]$/.test(name) ? name.search(/(?<=\S)[[(]/) : -1;
  const keys = new Set<string>();
  for (const own of argumentsAt === -1 ? [name] : [name, name.slice(0, argumentsAt)]) {
    for (const outer of [suites, classname.split(/[./]/)]) {
      const parts = [...outer, ...own.split(/ [>›] /)].map(nameKey).filter(Boolean);
      for (const at of parts.keys()) keys.add(parts.slice(at).join(' '));
    }
  }
  return keys;
}
