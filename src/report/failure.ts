import type { Problem } from '../core/model/problem.ts';
import type { Line, ReportBlock } from './document.ts';
import { statusSentence } from './plain-sentence.ts';
import { polishDocument } from './polish.ts';
import { fact, own, sentence } from './spans.ts';

/** Within the limits of a comment and of a check's summary, with room for a marker. */
const MOST_BYTES = 60_000;

function problemLines({ path, line, cause, fix }: Problem): Line[] {
  const place = path ? [[fact('path', line ? `${path}:${line}` : path, 'code')]] : [];
  return [...place, sentence(cause), [own('Fix:', 'strong'), own(' '), ...sentence(fix)]];
}

/** What to publish when there is no verdict. */
export function failureReport(problems: Problem[]): { headline: string; markdown: string } {
  const blocks: ReportBlock[] = [
    { type: 'heading', level: 1, line: [own('✗ Warrant could not evaluate this change')] },
    { type: 'paragraph', line: [own('There is no verdict, and that never counts as a pass.')] },
    { type: 'list', tone: 'bad', items: problems.map(problemLines) },
    { type: 'paragraph', line: [own('Once the cause is gone, comment '), own('/warrant recheck', 'code'), own('.')] },
  ];
  const document = { blocks: blocks.map((block) => ({ ...block, essential: true })) };
  return {
    headline: statusSentence([own('Could not evaluate. '), ...sentence(problems[0]?.cause ?? 'No cause was given.')]),
    markdown: polishDocument(document, { format: 'markdown', maxBytes: MOST_BYTES }).text,
  };
}
