import { fieldsOf } from './workflows.ts';

export interface TestCommand {
  run: string;
  /** The JUnit reports, and the `.gitignore` line that keeps them from changing the code under test. */
  report?: { glob: string; example: string; ignore: string };
}

/** The text of a file at the root; '' if there is none. */
export type Peek = (path: string) => string;

const REPORT = 'warrant-junit.xml';
const OWN_REPORT = { glob: REPORT, example: REPORT, ignore: `/${REPORT}` };

const NODE_REPORTERS = `--test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination=${REPORT}`;
/** Runners with a JUnit reporter built in, by how a `test` script ends. */
const JUNIT_OPTIONS: [RegExp, string][] = [
  [/^vitest\b/, `--reporter=default --reporter=junit --outputFile.junit=${REPORT}`],
  [/^mocha\b/, `--reporter xunit --reporter-option output=${REPORT}`],
  [/^bun test\b/, `--reporter=junit --reporter-outfile=${REPORT}`],
  [/^(node|tsx) (.* )?--test$/, NODE_REPORTERS],
];
const MANAGERS = { 'pnpm-lock.yaml': 'pnpm test', 'yarn.lock': 'yarn test', 'bun.lock': 'bun run test' };

function testScript(manifest: string): string {
  try {
    const { test } = fieldsOf(fieldsOf(JSON.parse(manifest)).scripts);
    return typeof test === 'string' && !test.includes('no test specified') ? test.trim() : '';
  } catch {
    return '';
  }
}

function ofNode(peek: Peek): TestCommand | null {
  const script = testScript(peek('package.json'));
  if (!script) return null;
  const run = Object.entries(MANAGERS).find(([lockFile]) => peek(lockFile))?.[1] ?? 'npm test';
  const last = script.split('&&').at(-1)?.trim() ?? '';
  if (/[|;&<>]|reporter/.test(last)) return { run };
  const options = JUNIT_OPTIONS.find(([runner]) => runner.test(last))?.[1];
  if (options) return { run: `${run}${run === 'npm test' ? ' --' : ''} ${options}`, report: OWN_REPORT };
  // Node takes no option after a file's name, so the script is spelled out with the options in their place.
  if (last === script && script.startsWith('node ') && script.includes(' --test '))
    return { run: script.replace(' --test ', ` --test ${NODE_REPORTERS} `), report: OWN_REPORT };
  return { run };
}

function ofPython(peek: Peek): TestCommand | null {
  const settings = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'requirements.txt', 'requirements-dev.txt'];
  if (!['pytest.ini', 'conftest.py', 'tests/conftest.py'].some(peek) && !settings.map(peek).join().includes('pytest'))
    return null;
  const launcher = peek('uv.lock') ? 'uv run ' : peek('poetry.lock') ? 'poetry run ' : '';
  return { run: `${launcher}pytest --junitxml=${REPORT}`, report: OWN_REPORT };
}

function ofJava(peek: Peek): TestCommand | null {
  const reportsIn = (build: string, folder: string): TestCommand['report'] => ({
    glob: `**/${build}/${folder}/*.xml`,
    example: `${build}/${folder}/TEST.xml`,
    ignore: `${build}/`,
  });
  if (peek('pom.xml'))
    return { run: `${peek('mvnw') ? './mvnw' : 'mvn'} -B test`, report: reportsIn('target', 'surefire-reports') };
  if (!['build.gradle', 'build.gradle.kts', 'gradlew'].some(peek)) return null;
  // Gradle skips tests that are up to date, and an old report is no evidence.
  const run = `${peek('gradlew') ? './gradlew' : 'gradle'} cleanTest test --no-build-cache`;
  return { run, report: reportsIn('build', 'test-results/test') };
}

function ofOthers(peek: Peek): TestCommand | null {
  if (peek('deno.json')) return { run: `deno test --junit-path=${REPORT}`, report: OWN_REPORT };
  if (peek('phpunit.xml') || peek('phpunit.xml.dist'))
    return { run: `vendor/bin/phpunit --log-junit ${REPORT}`, report: OWN_REPORT };
  if (peek('go.mod')) return { run: 'go test ./...' };
  if (peek('Cargo.toml')) return { run: 'cargo test' };
  if (peek('.rspec')) return { run: 'bundle exec rspec' };
  return /^test ?:/m.test(peek('Makefile')) ? { run: 'make test' } : null;
}

export function detectTests(peek: Peek): TestCommand | null {
  return ofNode(peek) ?? ofPython(peek) ?? ofJava(peek) ?? ofOthers(peek);
}
