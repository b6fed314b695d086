// The runners that a package's `test` script may start.
import { JUNIT_REPORT, LCOV_REPORT } from '../runner.ts';
import type { Words } from './script-words.ts';

export interface ScriptFacts {
  /** The command that starts the runner. */
  words: Words;
  has(dependency: string): boolean;
  hasNodeModules: boolean;
}

export interface Reporting {
  options: string;
  /** Variables for the shell to set. */
  variables?: string;
  /** Stands before the files in `only`. */
  filesOption?: string;
  coverage?: { options: string; report: string; ignore: string };
  /** A further command for the setup step. */
  install?: string;
}

export interface ScriptRunner {
  name: string;
  /** Matches a command up to the runner's own arguments. */
  start: RegExp;
  /** Its options that take no value, and those that take one. After any other, a word may be a value or a file. */
  flags: RegExp;
  valued: RegExp;
  /** Options of the script that would clash with the report's. */
  clashes?: RegExp;
  /** It takes no option after a file's name. */
  optionsFirst?: boolean;
  /** It runs TypeScript as it is, so a build before it is not for the tests' own files. */
  compilesTests?: boolean;
  /** Or what the project must add. */
  reporting(facts: ScriptFacts): Reporting | string;
}

const COVERAGE_FOLDER = 'warrant-coverage';
const IN_FOLDER = { report: `${COVERAGE_FOLDER}/lcov.info`, ignore: `/${COVERAGE_FOLDER}/` };
/** Both are given from the root, since a runner's own root may be another folder. */
const [COVERAGE_PATH, REPORT_PATH] = [`"$PWD/${COVERAGE_FOLDER}"`, `"$PWD/${JUNIT_REPORT}"`];

/** A run that stops at its first failure says nothing of the tests after it. */
const NO_BAIL = '--bail=0';

const vitest: ScriptRunner = {
  name: 'vitest',
  start: /(^|[ /])vitest(\.mjs)?( run)?(?= |$)/,
  flags: /^--(run|coverage|globals|silent|typecheck|passWithNoTests|no-.*)$/,
  valued: /^(-[ct]|--(config|dir|project|reporter|environment|exclude|mode|pool|testTimeout|maxWorkers|retry))$/,
  clashes: /^--(outputFile(\.junit)?|bail)$/,
  compilesTests: true,
  reporting: ({ has }) => ({
    options: `--reporter=default --reporter=junit --outputFile.junit=${JUNIT_REPORT} ${NO_BAIL}`,
    coverage: ['v8', 'istanbul']
      .filter((provider) => has(`@vitest/coverage-${provider}`))
      .map((provider) => ({
        options: `--coverage.enabled --coverage.provider=${provider} --coverage.reporter=lcovonly --coverage.reportsDirectory=${COVERAGE_FOLDER}`,
        ...IN_FOLDER,
      }))[0],
  }),
};

const JEST_JUNIT_FOLDER = 'node_modules/.warrant';
/** By default jest-junit names no file, leaves out a file that does not load, and runs titles and groups together. */
const JEST_JUNIT_SETTINGS = Object.entries({
  OUTPUT_FILE: REPORT_PATH,
  ADD_FILE_ATTRIBUTE: 'true',
  REPORT_TEST_SUITE_ERRORS: 'true',
  SUITE_NAME: "'{filepath}'",
  CLASSNAME: "'{classname}'",
  TITLE: "'{title}'",
  ANCESTOR_SEPARATOR: "' > '",
}).map(([name, value]) => `JEST_JUNIT_${name}=${value}`);

/** jest-junit writes a `test.todo` as a pass, so a reporter before it calls that skipped. */
const TODO_REPORTER = `${JEST_JUNIT_FOLDER}/todo-as-skipped.cjs`;
const TODO_AS_SKIPPED =
  'module.exports = class { onTestResult(_, file) { for (const t of file.testResults) if (t.status === "todo") t.status = "pending" } }';

const jest: ScriptRunner = {
  name: 'Jest',
  start: /(^|[ /])jest(\.js)?(?= |$)/,
  flags: /^(-i|--(ci|coverage|runInBand|verbose|silent|forceExit|detectOpenHandles|passWithNoTests|colors|no-.*))$/,
  valued: /^(-[ctw]|--(config|env|maxWorkers|rootDir|testTimeout))$/,
  clashes: /^(-b|--bail)$/,
  compilesTests: true,
  reporting: ({ has, hasNodeModules }) => {
    const isOwn = has('jest-junit');
    if (!isOwn && !hasNodeModules) return 'Jest writes no report by itself. Run `yarn add --dev jest-junit`.';
    const reporter = isOwn ? 'jest-junit' : `"$PWD/${JEST_JUNIT_FOLDER}/node_modules/jest-junit"`;
    const prepare = isOwn
      ? `mkdir -p ${JEST_JUNIT_FOLDER}`
      : `npm install --prefix ${JEST_JUNIT_FOLDER} --no-audit --no-fund jest-junit@17.0.0`;
    return {
      variables: JEST_JUNIT_SETTINGS.join(' '),
      options: `--reporters=default --reporters="$PWD/${TODO_REPORTER}" --reporters=${reporter} ${NO_BAIL}`,
      filesOption: '--runTestsByPath',
      coverage: {
        options: `--coverage --coverageReporters=lcovonly --coverageDirectory=${COVERAGE_PATH} --coverageThreshold='{}'`,
        ...IN_FOLDER,
      },
      install: `${prepare} && echo '${TODO_AS_SKIPPED}' > ${TODO_REPORTER}`,
    };
  },
};

function nodeReporter(name: string, destination: string): string {
  return `--test-reporter=${name} --test-reporter-destination=${destination}`;
}

const nodeTest: ScriptRunner = {
  name: "Node's runner",
  start: /(^| )(node|tsx)(?=( \S+)* --test( |$))/,
  flags: /^--(test|test-only|test-force-exit|enable-source-maps|expose-gc|no-.*|experimental-(?!loader).*)$/,
  valued:
    /^(-[rC]|--(import|require|(experimental-)?loader|conditions|env-file|test-(concurrency|timeout|.*-pattern)))$/,
  clashes: /^--test-reporter(-destination)?$/,
  optionsFirst: true,
  reporting: ({ words }) => ({
    options: `${nodeReporter('spec', 'stdout')} ${nodeReporter('junit', JUNIT_REPORT)}`,
    // Under a loader the lines are those of its output, and a wrapper such as c8 collects the coverage itself.
    coverage:
      words[0] === 'node' && !words.some((word) => /^(-r|--(import|require|(experimental-)?loader))(=|$)/.test(word))
        ? {
            options: `--experimental-test-coverage ${nodeReporter('lcov', LCOV_REPORT)}`,
            report: LCOV_REPORT,
            ignore: `/${LCOV_REPORT}`,
          }
        : undefined,
  }),
};

const mocha: ScriptRunner = {
  name: 'Mocha',
  start: /(^|[ /])_?mocha(?= |$)/,
  flags: /^(-b|--(recursive|exit|bail|check-leaks|parallel|forbid-only))$/,
  valued: /^(-[rtu]|--(require|timeout|ui|config|extension|file))$/,
  clashes: /^(-[ROb]|--reporter(-options?)?|--bail)$/,
  reporting: () => ({ options: `--reporter xunit --reporter-option output=${JUNIT_REPORT}` }),
};

const bunTest: ScriptRunner = {
  name: "Bun's runner",
  start: /(^| )bun test(?= |$)/,
  flags: /^--coverage$/,
  valued: /^(-t|--(timeout|preload))$/,
  clashes: /^--reporter(-outfile)?$/,
  compilesTests: true,
  reporting: () => ({ options: `--reporter=junit --reporter-outfile=${JUNIT_REPORT}` }),
};

export const SCRIPT_RUNNERS: ScriptRunner[] = [vitest, jest, nodeTest, mocha, bunTest];
