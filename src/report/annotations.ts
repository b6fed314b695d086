import { gateLabel, type Obstruction, type Verdict } from '../core/model/verdict.ts';
import { plainSentence } from './plain-sentence.ts';
import { OWNERS } from './verdict/asks.ts';
import { isFile, isWaived, said } from './verdict/findings.ts';

export interface Annotation {
  path: string;
  line: number;
  endLine?: number;
  level: 'failure' | 'warning' | 'notice';
  title: string;
  message: string;
}

/** GitHub takes no more in one request. */
const MOST = 50;
/** It lies in another repository, or at another commit. */
const PARENT_POLICY = /^[\w-]+\/[\w.-]+:/;
/** The witness marks its lines itself, and GitHub shows on each file who owns it. */
const UNMARKED = ['lines_not_run', 'owner_needed'];
const LONGEST_SENTENCE = 1000;
const LEVELS = { fail: 'failure', waiting: 'warning', note: 'notice' } as const;

/** Each finding's first path comes before any finding's second, so a long list crowds out no other finding. */
function placesOf(findings: Obstruction[]): { finding: Obstruction; path: string; rank: number }[] {
  const places = findings.flatMap((finding) =>
    finding.paths.slice(0, MOST).map((path, rank) => ({ finding, path, rank })),
  );
  return places.filter(({ path }) => isFile(path) && !PARENT_POLICY.test(path)).sort((a, b) => a.rank - b.rank);
}

function uncoveredAnnotations({ witness }: Verdict): Annotation[] {
  return (witness?.uncovered ?? []).flatMap(({ path, lines }) =>
    lines.map(([line = 1, last = line]) => ({
      path,
      line,
      endLine: Math.max(line, last),
      level: 'notice' as const,
      title: 'Warrant: coverage',
      message: `No test ran ${last > line ? 'these changed lines' : 'this changed line'}.`,
    })),
  );
}

function findingAnnotations(verdict: Verdict, bannedWords?: readonly string[]): Annotation[] {
  const findings = [...verdict.obstructions, ...verdict.notes].filter(({ code }) => !UNMARKED.includes(code));
  const places = Object.keys(LEVELS).flatMap((status) => placesOf(findings.filter((each) => each.status === status)));
  return places.slice(0, MOST).map(({ finding, path, rank }) => {
    const plain = (text: string): string => plainSentence(said(text, finding, verdict), LONGEST_SENTENCE, bannedWords);
    const lead = finding.status === 'note' ? 'Optional' : 'Next';
    const next = isWaived(finding, verdict)
      ? 'A Brain waived this gate.'
      : `${lead}, ${OWNERS[finding.owner]}: ${plain(finding.next_needed_decision)}`;
    return {
      path,
      line: (rank === 0 && finding.line) || 1,
      level: LEVELS[finding.status],
      title: `Warrant: ${gateLabel(finding.gate, verdict)}`,
      message: `${plain(finding.reason)} ${next}`,
    };
  });
}

export function annotationsOf(verdict: Verdict, bannedWords?: readonly string[]): Annotation[] {
  return [...findingAnnotations(verdict, bannedWords), ...uncoveredAnnotations(verdict)].slice(0, MOST);
}
