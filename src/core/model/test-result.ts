/** One test, from a report in any format. */
export interface TestResult {
  /** From the outermost. */
  suites: string[];
  classname: string;
  name: string;
  /** `flaky` passed on a rerun. */
  outcome: 'passed' | 'flaky' | 'failed' | 'skipped';
  /** Its source, where the runner names it. */
  file?: string;
  /** Its suite's element and its source line, which every attempt at one test shares. */
  place?: string;
  /** It stands for a file, class or package that could not be loaded or built, whose own tests did not run. */
  unloaded?: true;
  /** It failed, and its message says that this function, attribute or module is not there. */
  missingName?: string;
  /** Why it counts as skipped, though the runner did not say so. */
  unknownStatus?: string;
}

/** What the repository tells about the names in a report. */
export interface NameContext {
  otherTasks: string[];
  titles: SourceTitle[];
}

/** A test that the plan names, and a source that has that name as a whole title. */
export interface SourceTitle {
  title: string;
  file: string;
}
