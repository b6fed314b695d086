/** What a diff seems to do to the tests. It is found by patterns, so it is a hint and never blocks. */
export interface TestEdit {
  kind: 'deleted' | 'skipped' | 'focused' | 'settings';
  path: string;
  /** In the new file. */
  line?: number;
  /** The test's or the suite's, where the diff shows it. A whole file has neither line nor name. */
  name?: string;
}
