const UNFINISHED = 13;

/** A top-level `await` for CommonJS bundles: work that never settles ends with Node's status for that, not with 0. */
export function runToEnd(work: () => Promise<void>): void {
  const markUnfinished = (): void => {
    process.exitCode = UNFINISHED;
  };
  process.once('beforeExit', markUnfinished);
  void work().then(() => process.off('beforeExit', markUnfinished));
}
