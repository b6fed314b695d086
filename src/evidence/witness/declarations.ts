// Finds a reported test in its source. Patterns do that, so it only ever places or labels a test that a runner reported.
import type { TestResult } from '../../core/model/test-result.ts';
import { wholeFile } from '../../formats/test-diffs/hunks.ts';
import { languageOf } from '../../formats/test-diffs/languages.ts';
import { outlineOf } from '../../formats/test-diffs/outline.ts';

/** The body of each test that a file declares, by its title. */
export type Declarations = Map<string, string>;

export function declarationsIn(path: string, text: string): Declarations {
  const declarations: Declarations = new Map();
  const language = languageOf(path);
  if (!language) return declarations;
  const { declared } = outlineOf(wholeFile(text), language);
  for (const { name, isTest, body } of declared) {
    if (isTest) declarations.set(name, (declarations.get(name) ?? '') + [...body].join('\n'));
  }
  return declarations;
}

/** A test's name without the groups, class or module before it. */
export function ownTitle({ name, classname }: TestResult): string {
  const bare = classname && name.startsWith(`${classname}.`) ? name.slice(classname.length + 1) : name;
  return bare.split(/ > |::/).at(-1) as string;
}

/** The title that declares a test: its own, its parent's without arguments, or the end of a name that runs on. */
export function declaredTitle(test: TestResult, declared: Declarations): string | undefined {
  const title = ownTitle(test);
  const parent = title.replace(/[/[(].*/s, '');
  const known = [test.name, title, parent, parent.replace(/.*\./s, '')].find((each) => declared.has(each));
  if (known !== undefined || test.name !== test.classname) return known;
  // By default jest-junit joins groups and title with a space, and gives that as the class too.
  return [...declared.keys()].filter((each) => title.endsWith(` ${each}`)).sort((a, b) => b.length - a.length)[0];
}
