import { WarrantError } from '../../core/model/problem.ts';
import { eachLine, LET_IT_FINISH } from '../test-reports/report-text.ts';
import type { CoveredLines } from './covered-lines.ts';

/** Counts can be negative after a race in gcov, and JavaScript writes a large one with an exponent. */
const LINE_AND_COUNT = /^DA:(\d+),(-?\d+(?:\.\d+)?(?:e\+?\d+)?)(?:,|$)/;

/** Streams an LCOV file's lines. Its functions and branches are passed over. */
export async function readLcov(file: string, path: string, onLines: (lines: CoveredLines) => void): Promise<void> {
  let source: string | undefined;
  let [line, whole] = [0, true];
  const refuse = (cause: string): never => {
    throw new WarrantError({ path, line, cause, fix: LET_IT_FINISH });
  };
  const cutShort = (): never => refuse('The report is cut short (a record has no `end_of_record`).');
  await eachLine(file, path, (text, at) => {
    line = at;
    if (text.startsWith('#')) return;
    whole = text === 'end_of_record';
    if (whole) source = undefined;
    else if (text.startsWith('SF:')) {
      source = source === undefined ? text.slice('SF:'.length) : cutShort();
      // It may have no line that can run, and was loaded all the same.
      onLines({ source, folders: [], first: 1, last: 0, ran: false });
    } else if (text.startsWith('DA:')) {
      const [, number, count] = LINE_AND_COUNT.exec(text) ?? refuse('This is not a line and its count.');
      source ??= refuse('This line belongs to no source file.');
      onLines({ source, folders: [], first: Number(number), last: Number(number), ran: Number(count) > 0 });
    }
  });
  if (!whole) cutShort();
}
