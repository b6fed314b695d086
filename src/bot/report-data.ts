// The report's hidden line of data, by which `warrant overview` needs no evaluation of its own.
import type { Verdict } from '../core/model/verdict.ts';
import { shorten, unique } from '../core/text/words.ts';
import type { ReportData } from '../generated/report-data.ts';
import { maskedText } from '../report/mask.ts';
import { movesOf } from '../report/verdict/asks.ts';
import { DATA_MARKER } from '../sources/github/markers.ts';

const LONGEST_REASON = 200;
// With the report's own limit, this keeps a comment under GitHub's.
const MOST_BYTES = 65_400;

/** A reason can neither end the hidden line nor read as a mention, a link or a command. */
function lineOf(data: ReportData): string {
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${DATA_MARKER.start}${JSON.stringify(data).replace(/[^\w .,:"{}[\]\\-]/g, escaped)}${DATA_MARKER.end}`;
}

export function withReportData(report: string, verdict: Verdict, bannedWords: string[]): string {
  const [move] = movesOf(verdict);
  const data: ReportData = {
    version: 1,
    head: verdict.subject.head ?? '',
    enforcement: verdict.enforcement,
    move: move ? (move.party === 'Brain' ? 'brain' : move.party) : null,
    gates: unique(move?.obstructions.map(({ gate }) => gate) ?? []),
    waivers: verdict.waivers
      .toSorted((a, b) => Number(b.kind === 'emergency') - Number(a.kind === 'emergency'))
      .map((waiver) => ({ ...waiver, reason: shorten(maskedText(waiver.reason, bannedWords), LONGEST_REASON) })),
    omitted: 0,
  };
  const room = MOST_BYTES - Buffer.byteLength(report);
  while (lineOf(data).length > room && data.waivers.pop()) data.omitted += 1;
  return `${lineOf(data)}\n${report}`;
}
