import { normalised } from '../core/model/unicode.ts';
import { shorten, unique } from '../core/text/words.ts';
import type { TestResult } from '../formats/test-reports/junit.ts';

const MOST_SHOWN_CHARACTERS = 200;
const GO_SUBTEST = /^(?:Test|Fuzz|Example|Benchmark)[^\s/]*\/\S+$/;
/** A function with its modules or classes, as Rust, C# and Java report it. */
const QUALIFIED = /^[\p{L}_][\p{L}\d_]*(?:(?:::|[.#+$])[\p{L}_][\p{L}\d_]*)+$/u;
/** What RSpec puts first for `describe Shop::Token` and `describe '#valid?'`. */
const DESCRIBED = /^[A-Z][\w:]*(?: ?[.#]\w+[?!=]?)? /;

/** For people. Node's runner gives every test the class `test`, and pytest every suite the name `pytest`. */
export function displayName({ suites, classname, name }: TestResult): string {
  const parts = unique([...suites, classname].filter((part) => part !== 'test' && part !== 'pytest'));
  return shorten([...parts, name].filter(Boolean).join(' > ') || '(no name)', MOST_SHOWN_CHARACTERS);
}

/** A test's name with the many ways to join file, class, suite and test made one. */
export function nameKey(name: string): string {
  const spaced = normalised(name, 'NFKC').toLowerCase().replace(/\s+/g, ' ');
  return spaced
    .replace(/\.py::| [>›] |::|[.#/]|(?<=\w)[$+](?=[a-z_])/g, ' ')
    .replace(/ +/g, ' ')
    .trim();
}

/** The keys under which a runner may report the test that a source spells in this way. */
export function spellingKeys(spelled: string): string[] {
  const name = spelled.replace(/^crate::/, '').replace(/(?<=\w)\(\)$/, '');
  // Go and Rails turn the spaces of a title into underscores, and Rails puts `test_` first.
  const joined = name.replace(/ [>›] /g, '/').replace(/\s/g, '_');
  const isTitle = /\s/.test(name) || !name.includes('_');
  return unique([name, joined, ...(isTitle ? [`test_${joined}`] : [])].map(nameKey));
}

/** The name without what a runner adds for one set of arguments. */
function withoutArguments({ classname, name }: TestResult): string {
  if (GO_SUBTEST.test(name)) return name.replace(/#\d+$/, '');
  // GoogleTest numbers each value.
  if (/^\w+\/\d+$/.test(name) && classname.includes('/')) return name.replace(/\/\d+$/, '');
  // MSTest leaves a space before them.
  const opening = /^[A-Z][\w.+]*$/.test(classname) ? /(?<=^[A-Z]\w*) \(|(?<=\S)[[({<]/ : /(?<=\S)[[({<]/;
  const argumentsAt = /[\])}]$/.test(name) ? name.search(opening) : -1;
  return argumentsAt === -1 ? name.replace(/::case_\d+\w*$| with data set [#"].*/, '') : name.slice(0, argumentsAt);
}

/** The same for each run of one test in the source, whatever its arguments. */
export function sourceKey(test: TestResult): string {
  return JSON.stringify([test.suites, test.classname, withoutArguments(test)]);
}

function isRspec({ classname, file = '' }: TestResult): boolean {
  return file.endsWith('_spec.rb') || classname.endsWith('_spec');
}

/** RSpec and jest-junit join the titles of a test and its groups with spaces, so where its own begins is not known. */
export function hasJoinedTitles(test: TestResult): boolean {
  return isRspec(test) || test.classname === test.name;
}

/** The groups that a name holds, then the test's own title. */
function partsOf(name: string, test: TestResult): string[] {
  const { suites, classname } = test;
  if (GO_SUBTEST.test(name)) return name.split('/');
  if (QUALIFIED.test(name)) return name.split(/::|[.#+$]/);
  // Minitest numbers each `it`, and Mocha gives the title as the class.
  if (/^test_\d{4}_/.test(name)) return [name.replace(/^test_\d{4}_/, '')];
  // ExUnit and Pest put the word that declares a test before its title.
  if (classname.startsWith('Elixir.') || /\.php(?:::|$)/.test(test.file ?? '')) return name.split(/(?<=^(?:test|it)) /);
  if (classname && name.endsWith(` ${classname}`)) return [name.slice(0, -classname.length), classname];
  const group = isRspec(test) ? DESCRIBED.exec(name)?.[0] : hasJoinedTitles(test) && `${suites.at(-1)} `;
  return group && name.startsWith(group) ? [group, name.slice(group.length)] : name.split(/ [>›] /);
}

/** Every name by which a criterion may call a test: its own, with or without arguments, suites, class or file. */
export function nameKeys(test: TestResult): Set<string> {
  const { suites, classname, name, file } = test;
  const places = [suites, classname.split(/::|[./$+]/), ...(file ? [file.split('/')] : [])];
  const keys = new Set([nameKey(name)]);
  for (const own of unique([name, withoutArguments(test)])) {
    for (const outer of places) {
      const parts = [...outer, ...partsOf(own, test)].map(nameKey).filter(Boolean);
      for (const at of parts.keys()) keys.add(parts.slice(at).join(' '));
    }
  }
  return keys;
}
