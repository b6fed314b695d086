/** A format that is not read, and the way to get one that is. */
export interface OtherFormat {
  name: string;
  fix: string;
  /** Matches the root's tag in XML, and the file's start otherwise. */
  sign: RegExp;
}

const TRX = 'Run `dotnet test --logger trx`.';
const AS_COVERAGE = "Give it as the step's `coverage`, and narrow this glob to the test reports.";

export const OTHER_XML: readonly OtherFormat[] = [
  { name: "NUnit's XML", sign: /^test-(?:run|results)$/, fix: TRX },
  { name: "xUnit.net's XML", sign: /^assembl(?:y|ies)$/, fix: TRX },
  { name: "TestNG's XML", sign: /^testng-results$/, fix: 'Narrow the glob to the `TEST-*.xml` files of the same run.' },
  { name: "Catch2's XML", sign: /^catch(?:2testrun)?$/, fix: 'Run the tests with `--reporter junit`.' },
  { name: "CTest's XML", sign: /^site$/, fix: 'Run `ctest --output-junit FILE`.' },
  { name: "Robot Framework's XML", sign: /^robot$/, fix: 'Run `robot --xunit FILE`.' },
  { name: 'a coverage report', sign: /^coverage$/, fix: AS_COVERAGE },
  { name: 'HTML', sign: /^html$/, fix: 'Have the test runner write JUnit XML as well, and name that file.' },
];

export const OTHER_TEXT: readonly OtherFormat[] = [
  {
    name: "Jest's or vitest's JSON",
    sign: /"num(?:Total|Failed)TestSuites"\s*:/,
    fix: 'Run Jest with `--reporters=jest-junit`, or vitest with `--reporter=junit`.',
  },
  {
    name: "Playwright's JSON",
    sign: /^\{\s*"config"\s*:\s*\{/,
    fix: 'Run `playwright test --reporter=junit`, with PLAYWRIGHT_JUNIT_OUTPUT_NAME set.',
  },
  {
    name: "Mocha's JSON",
    sign: /^\{\s*"stats"\s*:\s*\{\s*"suites"/,
    fix: 'Run `mocha --reporter xunit --reporter-option output=FILE`.',
  },
  {
    name: "Cucumber's JSON",
    sign: /^\[\s*\{(?=.*"keyword"\s*:)|^\{"meta":\{/s,
    fix: 'Run it with its `junit` format.',
  },
  {
    name: "the JSON of Rust's libtest",
    sign: /^\{ ?"type": ?"suite", ?"event"/m,
    fix: 'Run `cargo nextest run`, with `junit.path` set in `.config/nextest.toml`.',
  },
  { name: "pytest's JSON", sign: /^\{\s*"(?:created|pytest_version)"\s*:/, fix: 'Run `pytest --junitxml=FILE`.' },
  {
    name: "RSpec's JSON",
    sign: /^\{(?=.*"full_description"\s*:)/s,
    fix: 'Run `rspec --format RspecJunitFormatter --out FILE`, from the gem rspec_junit_formatter.',
  },
  {
    name: 'TAP',
    sign: /^(?:TAP version \d|1\.\.\d|(?:not )?ok \d+(?: |\r?$))/m,
    fix: "Have the test runner write JUnit XML: Node's does with `--test-reporter=junit`.",
  },
  {
    name: 'the plain output of `go test`',
    sign: /^(?:=== RUN |--- (?:PASS|FAIL): |ok {2}\t)/m,
    fix: 'Run `go test -json`.',
  },
  { name: 'a coverage report', sign: /^(?:TN:|SF:|mode: (?:set|count|atomic))/, fix: AS_COVERAGE },
];
