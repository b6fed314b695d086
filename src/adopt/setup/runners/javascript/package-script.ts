// The tests of a JavaScript project, by the `test` script of its package.json.
import { type Fields, fieldsOf } from '../../workflows.ts';
import { type Checkout, commandOf, JUNIT_REPORT, type TestSetup } from '../runner.ts';
import { type PackageManager, packageManager } from './managers.ts';
import { type RunnerCall, takeApart } from './runner-call.ts';
import { type Reporting, SCRIPT_RUNNERS, type ScriptRunner } from './script-runners.ts';
import { commandsOf, isPlain, type ScriptCommand, unquoted, type Words } from './script-words.ts';

const ON_PATH = 'export PATH="$PWD/node_modules/.bin:$PATH"';
const NEEDS_NO_PATH = /^(node|npm|npx|pnpm|yarn|bun) /;
/** Programs that start the one named after them. To any other, such as a linter, a runner's name is just a word. */
const LAUNCHER = /^(cross-env|env|env-cmd|dotenvx?|c8|nyc|node|tsx|npx|bunx|npm exec|(pnpm|yarn)(?! run )) /;
const HOW_TO_REPORT = `Have it write a report, such as JUnit XML, and give its path as \`report\` in the step.`;

interface Script {
  manager: PackageManager;
  runner: ScriptRunner;
  call: RunnerCall;
  takesArguments: boolean;
  /** The commands around the runner's. */
  before: string[];
  after: string[];
}

function readManifest({ peek }: Checkout): Fields {
  try {
    return fieldsOf(JSON.parse(peek('package.json')));
  } catch {
    return {};
  }
}

function runnerOf(words: Words): ScriptRunner | undefined {
  const command = words.slice(words.findIndex((word) => !/^\w+=/.test(word))).join(' ');
  return SCRIPT_RUNNERS.find(({ start }) => {
    const match = start.exec(command);
    return match && (LAUNCHER.test(command) || !command.slice(0, match.index + 1).includes(' '));
  });
}

function textOf({ words }: ScriptCommand): string {
  return words.join(' ');
}

/** The script with more options for its runner, and on `given` files in place of its own. null if that cannot be. */
function withOptions(script: Script, { variables }: Reporting, options: string, given?: string): string | null {
  const { manager, runner, call, before, after } = script;
  const keepsFiles = call.files.length === 0 || !(given || runner.optionsFirst);
  if (script.takesArguments && keepsFiles && !call.isAltered)
    return commandOf(variables, manager.testWith, options, given);
  // Jest would read a file as one more value of the last option.
  const own = runner.optionsFirst ? [options, ...(given ? [] : call.files)] : [...(given ? [] : call.files), options];
  const commands = [...before, commandOf(variables, call.start, ...own, given), ...(given ? [] : after)];
  if (!manager.hasNodeModules) return null;
  return [...(commands.every((command) => NEEDS_NO_PATH.test(command)) ? [] : [ON_PATH]), ...commands].join(' && ');
}

/** The files that git knows are not those that run, if the tests are built first. */
function runsBuiltTests({ paths }: Checkout, { runner, call, before }: Script): boolean {
  const folders = call.files.map((file) => /^(?:\.\/)?([\w.-]+)(?:\/|$)/.exec(unquoted(file))?.[1]);
  const isUnknown = (folder?: string): boolean => !!folder && !paths.some((path) => path.startsWith(folder));
  const namesOutput = folders.some(isUnknown) || call.files.some((file) => /\.[cm]?js$/.test(unquoted(file)));
  const hasTypeScript = paths.some((path) => /(^|[/._-])(tests?|spec)[/._-].*(?<=\.)[cm]?tsx?$/.test(path));
  if (before.length === 0) return false;
  return folders.some(isUnknown) || (hasTypeScript && (namesOutput || (!runner.compilesTests && folders.length === 0)));
}

function reportedBy(checkout: Checkout, script: Script, reporting: Reporting): TestSetup['test'] | null {
  const { options, filesOption } = reporting;
  const isBuilt = runsBuiltTests(checkout, script);
  const coverage = isBuilt ? undefined : reporting.coverage;
  const run = withOptions(script, reporting, commandOf(options, coverage?.options));
  const canNarrow = !isBuilt && !script.call.mayNameFiles;
  const only = canNarrow ? withOptions(script, reporting, options, commandOf(filesOption, '{files}')) : null;
  return run ? { run, only: only ?? undefined, report: JUNIT_REPORT, coverage: coverage?.report } : null;
}

export function packageScript(checkout: Checkout): TestSetup | null {
  const manifest = readManifest(checkout);
  const entries = Object.entries(fieldsOf(manifest.scripts)).filter(([, script]) => typeof script === 'string');
  const scripts = Object.fromEntries(entries) as Record<string, string>;
  if (!scripts.test?.trim() || scripts.test.includes('no test specified')) return null;
  const manager = packageManager(checkout, manifest);
  const { install, ignores, toolchain } = manager;
  const unreported = (advice: string): TestSetup => ({ runner: manager.test, test: { run: manager.test }, advice });

  const commands = commandsOf(scripts, 'test', (words) => runnerOf(words) !== undefined);
  const [found, ...more] = commands.filter(({ words }) => runnerOf(words));
  const runner = found && runnerOf(found.words);
  if (!found || !runner) return unreported(`The script \`test\` starts no runner that Warrant knows. ${HOW_TO_REPORT}`);
  const at = commands.indexOf(found);
  const [before, after] = [commands.slice(0, at).map(textOf), commands.slice(at + 1).map(textOf)];
  const tooInvolved = unreported(`The script \`test\` does more than start ${runner.name} once. ${HOW_TO_REPORT}`);
  if (more.length > 0 || !isPlain(found.words) || before.some((command) => command.startsWith('cd ')))
    return tooInvolved;

  const declared = { ...fieldsOf(manifest.dependencies), ...fieldsOf(manifest.devDependencies) };
  const { words, takesArguments } = found;
  const reporting = runner.reporting({
    words,
    has: (name) => name in declared,
    hasNodeModules: manager.hasNodeModules,
  });
  if (typeof reporting === 'string') return unreported(reporting);
  const script = { manager, runner, call: takeApart(words, runner), takesArguments, before, after };
  const test = reportedBy(checkout, script, reporting);
  if (!test) return tooInvolved;
  return {
    runner: runner.name,
    install: [install, reporting.install].filter(Boolean).join(' && '),
    test,
    ignores: [
      `/${JUNIT_REPORT}`,
      ...(test.coverage && reporting.coverage ? [reporting.coverage.ignore] : []),
      ...ignores,
    ],
    toolchain,
  };
}
