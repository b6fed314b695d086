import { WarrantError } from '../../core/model/problem.ts';
import { eachLine, LET_IT_FINISH } from '../test-reports/report-text.ts';
import type { CoveredLines } from './covered-lines.ts';

/** `file:line.column,line.column statements count` */
const BLOCK = /^(.+):(\d+)\.\d+,(\d+)\.\d+ (\d+) (\d+)$/;

/** Streams the blocks that `go test -coverprofile` writes. Several profiles may be joined in one file. */
export function readGoProfile(file: string, path: string, onLines: (lines: CoveredLines) => void): Promise<void> {
  return eachLine(file, path, (text, line) => {
    if (/^mode: \w+$/.test(text)) return;
    const [, source, first, last, statements, count] = BLOCK.exec(text) ?? [];
    if (!source) {
      throw new WarrantError({ path, line, cause: "This is not a whole block of Go's profile.", fix: LET_IT_FINISH });
    }
    const end = Number(statements) > 0 ? Number(last) : 0;
    onLines({ source, folders: [], first: Number(first), last: end, ran: Number(count) > 0 });
  });
}
