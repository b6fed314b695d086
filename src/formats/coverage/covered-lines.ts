/** Lines of one source that can run. Reports may repeat a line, which ran if any of them says so. */
export interface CoveredLines {
  /** The source, as the report spells it. */
  source: string;
  /** The folders that the report says its sources are in. */
  folders: readonly string[];
  /** A range that is empty only says that the report knows the source. */
  first: number;
  last: number;
  ran: boolean;
}

/** If it throws a WarrantError, the lines given until then must not be used. */
export type CoverageReader = (file: string, path: string, onLines: (lines: CoveredLines) => void) => Promise<void>;
