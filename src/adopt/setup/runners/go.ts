import { type Checkout, firstPresent, type TestSetup } from './runner.ts';
import { action } from './toolchain.ts';

const [REPORT, PROFILE] = ['warrant-tests.json', 'warrant-coverage.out'];
/** Prints the report's output lines, without those that only say that a test started or passed. */
const SHOW = `sed -nE '/"Output":" *(=== |--- PASS)/d; s/\\\\t/ /g; s/.*"Output":"(.*)\\\\n".*/\\1/p' ${REPORT}`;

/** `-count=1`, since a result from Go's cache was not seen to happen. A pipe would lose the exit status. */
function goTest(packages: string): string {
  return `go test -json -count=1 ${packages} > ${REPORT}; code=$?; ${SHOW}; exit $code`;
}

export function go(checkout: Checkout): TestSetup | null {
  if (!firstPresent(checkout, 'go.mod')) return null;
  return {
    runner: 'Go',
    install: firstPresent(checkout, 'vendor/modules.txt') ? undefined : 'go mod download',
    test: {
      run: goTest(`-coverpkg=./... -coverprofile=${PROFILE} ./...`),
      only: goTest('{folders}'),
      report: REPORT,
      coverage: PROFILE,
    },
    ignores: [`/${REPORT}`, `/${PROFILE}`],
    toolchain: [action('actions/setup-go', { 'go-version-file': 'go.mod' })],
  };
}
