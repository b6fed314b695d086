import { baseName } from '../../core/model/files.ts';
import type { TestResult } from '../../core/model/test-result.ts';
import { normalised } from '../../core/model/unicode.ts';
import { shorten, unique } from '../../core/text/words.ts';

const MOST_SHOWN_CHARACTERS = 200;
const GO_SUBTEST = /^(?:Test|Fuzz|Example|Benchmark)[^\s/]*\/\S+$/;
/** A function with its modules or classes, as Rust, C# and Java report it. */
const QUALIFIED = /^[\p{L}_][\p{L}\d_]*(?:(?:::|[.#+$])[\p{L}_][\p{L}\d_]*)+$/u;
/** What RSpec puts first for `describe Shop::Token` and `describe '#valid?'`. */
const DESCRIBED = /^[A-Z][\w:]*(?: ?[.#]\w+[?!=]?)? /;
const GINKGO = '[It] ';
/** ScalaTest puts the subject and its verb first. */
const SUBJECT_AND_VERB = /^(.+?) (should|must|can) (.+)$/;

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

/** Ginkgo puts a test's labels last. */
export function withoutLabels(name: string): string {
  return name.startsWith(GINKGO) ? name.replace(/ \[[^[\]]*\]$/, '') : name;
}

/** The name without what a runner adds for one set of arguments. */
function withoutArguments({ classname, name }: TestResult): string {
  if (GO_SUBTEST.test(name)) return name.replace(/#\d+$/, '');
  if (name.startsWith(GINKGO)) return withoutLabels(name);
  // GoogleTest numbers each value.
  if (/^\w+\/\d+$/.test(name) && classname.includes('/')) return name.replace(/\/\d+$/, '');
  // MSTest leaves a space before them.
  const opening = /^[A-Z][\w.+]*$/.test(classname) ? /(?<=^[A-Z]\w*) \(|(?<=\S)[[({<]/ : /(?<=\S)[[({<]/;
  const argumentsAt = /[\])}]$/.test(name) ? name.search(opening) : -1;
  return argumentsAt === -1 ? name.replace(/::case_\d+\w*$| with data set [#"].*/, '') : name.slice(0, argumentsAt);
}

function isRspec({ classname, file = '' }: TestResult): boolean {
  return file.endsWith('_spec.rb') || classname.endsWith('_spec');
}

/** RSpec and jest-junit join the titles of a test and its groups with spaces, so where its own begins is not known. */
function hasJoinedTitles(test: TestResult): boolean {
  return isRspec(test) || test.classname === test.name;
}

/** `token` for `token_test.dart`, and for `test.token_test` or `test.token`, which Dart's reports give as its class. */
function stemOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/_test$/, '')
    .replaceAll('_', '');
}

function classStem({ classname }: TestResult): string {
  return stemOf(classname.split(/[./]/).at(-1) as string);
}

/** Whether the test may be one of `file`, with its groups' titles before its own. Dart and ScalaTest show only by the class. */
export function joinsTitlesOf(file: string, test: TestResult): boolean {
  if (file.endsWith('.go')) return test.name.startsWith(GINKGO);
  const stem = /^(.*)\.(?:dart|scala)$/.exec(baseName(file))?.[1];
  return stem === undefined ? hasJoinedTitles(test) : stemOf(stem) === classStem(test);
}

/** The first group of a name whose titles are joined with spaces, where it can be told. */
function firstGroup(name: string, test: TestResult): string | undefined {
  if (isRspec(test) || test.name.startsWith(GINKGO)) return DESCRIBED.exec(name)?.[0];
  if (hasJoinedTitles(test)) return `${test.suites.at(-1)} `;
  // In Dart, it is by custom the class that the file is named after.
  const word = /^[A-Z]\w* (?![>›] )/.exec(name)?.[0];
  return word && /^[a-z\d_.]+$/.test(test.classname) && stemOf(word.trim()) === classStem(test) ? word : undefined;
}

/** The groups that a name holds, then the test's own title. */
function partsOf(name: string, test: TestResult): string[] {
  const { classname } = test;
  if (name.startsWith(GINKGO)) return [GINKGO, ...partsOf(name.slice(GINKGO.length), test)];
  if (GO_SUBTEST.test(name)) return name.split('/');
  if (QUALIFIED.test(name)) return name.split(/::|[.#+$]/);
  // Minitest numbers each `it`, and Mocha gives the title as the class.
  if (/^test_\d{4}_/.test(name)) return [name.replace(/^test_\d{4}_/, '')];
  // ExUnit and Pest put the word that declares a test before its title.
  if (classname.startsWith('Elixir.') || /\.php(?:::|$)/.test(test.file ?? '')) return name.split(/(?<=^(?:test|it)) /);
  if (classname && name.endsWith(` ${classname}`)) return [name.slice(0, -classname.length), classname];
  const sentence = classname.endsWith('Spec') && SUBJECT_AND_VERB.exec(name);
  if (sentence) return sentence.slice(1);
  const group = firstGroup(name, test);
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
