import { type Checkout, firstPresent, type TestSetup } from './runner.ts';
import { action, type ToolchainStep } from './toolchain.ts';

const USUAL_VERSION = '21';
const IN_CI = /java-version: *["']?(\d+)/;
const IN_BUILD =
  /(?:<(?:maven\.compiler\.release|java\.version|release)>|JavaLanguageVersion\.of\(|jvmToolchain\()(\d{2})/;

/** The JDK that the project's CI uses, or else that its build asks for. */
function jdk(checkout: Checkout, buildFile: string): ToolchainStep {
  const workflows = checkout.paths.filter((path) => path.startsWith('.github/workflows/')).map(checkout.peek);
  const version = IN_CI.exec(workflows.join('\n')) ?? IN_BUILD.exec(checkout.peek(buildFile));
  const file = firstPresent(checkout, '.java-version');
  const wanted: Record<string, string> = file
    ? { 'java-version-file': file }
    : { 'java-version': version?.[1] ?? USUAL_VERSION };
  return action('actions/setup-java', { distribution: 'temurin', ...wanted });
}

export function maven(checkout: Checkout): TestSetup | null {
  if (!firstPresent(checkout, 'pom.xml')) return null;
  const mvn = `${firstPresent(checkout, 'mvnw') ? './mvnw' : 'mvn'} -B`;
  // Most modules hold none of the named tests, and a module that fails would keep those after it from running.
  const everyModule = '-Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false -Dmaven.test.failure.ignore=true';
  return {
    runner: 'Maven',
    install: `${mvn} -q compile`,
    test: {
      run: `${mvn} test`,
      only: `${mvn} test -Dtest={names} ${everyModule}`,
      report: '**/target/surefire-reports/*.xml',
    },
    ignores: ['target/'],
    toolchain: [jdk(checkout, 'pom.xml')],
  };
}

/** It has no `only`, since `--tests` fails in each subproject that lacks the named tests. */
export function gradle(checkout: Checkout): TestSetup | null {
  const buildFile = firstPresent(checkout, 'build.gradle', 'build.gradle.kts', 'gradlew');
  if (!buildFile) return null;
  // A daemon would outlive the tree that it was started in.
  const program = `${firstPresent(checkout, 'gradlew') ? './gradlew' : 'gradle'} --no-daemon`;
  return {
    runner: 'Gradle',
    install: `${program} classes`,
    // Gradle skips tests that are up to date, and an old report is no evidence.
    test: { run: `${program} cleanTest test --no-build-cache --continue`, report: '**/build/test-results/test/*.xml' },
    ignores: ['build/', '.gradle/'],
    toolchain: [jdk(checkout, buildFile)],
  };
}
