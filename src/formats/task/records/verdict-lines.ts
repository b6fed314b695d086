import { labelled, plain, titleOf, withoutAsides } from '../markdown/inline.ts';
import type { Block, Heading } from '../markdown/parse.ts';
import { headingTitle, isPlaceholder, linesOf } from '../markdown/sections.ts';
import { judge, opensWithJudgement, type StatedResult } from './judgement.ts';

/** A verdict somewhere in a review. */
export interface Statement {
  /** `unfilled` is still the template's. */
  verdict: StatedResult | 'none' | 'unfilled';
  line: number;
  /** `overall` says so in its label, `plain` is taken for overall, and `item` may be about one finding. */
  weight: 'overall' | 'plain' | 'item';
  heading: Heading | null;
}

interface VerdictLine {
  text: string;
  line: number;
  block: Block;
  /** The heading that the line's block stands under. */
  heading: Heading | null;
}

export const NEW_ROUND: RegExp =
  /\b(?:round|re-?(?:review|check|run)|again|second|follow-?up|after|final|update)\b|再(?:レビュー|判定|実行|確認|検証)|回目|修正後|反映後|最終/;

const OVERALL =
  /^(?:.*(?:総合|最終)(?:判定|評価|結果|推奨)|総合|(?:overall|final)(?: \w+)? (?:verdict|result|decision|assessment|status)|overall)$/;
const PLAIN =
  /^(?:(?:[cv]-\d|review|reviewer's|my|new|updated|revised|second|re-review|round \d+|release|簡易|再|レビュー)[ /]?)*(?:verdict|判定(?:結果)?)$/;
const CLOSING = /^(?:decision|conclusion|recommendation|outcome|結論|(?:[^推]*[cv]-\d[^推]*)?推奨)$/;
const OF_AN_ITEM = /(?:verdict|判定)$|^(?:(?:review )?result|結果)$/;
const OF_THE_PAST = /previous|earlier|initial|first|original|example|初回|前回|当初|例/;
const MAY_HOLD_LABEL =
  /verdict|overall|result|decision|assessment|status|conclusion|recommendation|outcome|判定|総合|評価|結[果論]|推奨/i;
const LABEL_AFTER_SENTENCE = /(?<=[.。!] ?[*_]{0,2})(?:overall |final )?(?:verdict|総合判定|判定)[*_]{0,2}[:：]/i;
const LABEL_WITHOUT_COLON = /^[【[]?((?:overall |final )?verdict|(?:総合|最終)?判定)[】\]]? ?[→(]? ?([^\s():]+)\)?$/i;
const SEVERITY: Statement['verdict'][] = ['none', 'pass', 'conditional', 'unfilled', 'reject'];

/** Rows count as `first cell: the rest`. An unticked box is a choice that was not taken. */
function* linesIn(blocks: Block[]): Generator<VerdictLine> {
  const headings: Heading[] = [];
  const asPair = (cells: string[]): string => `${cells[0]}: ${cells.slice(1).filter(Boolean).join(' / ')}`;
  let header: string[] = [];
  for (const block of blocks) {
    const isHeading = block.kind === 'heading' && !block.quoted;
    while (isHeading && (headings.at(-1)?.level ?? 0) >= block.level) headings.pop();
    const place = { block, heading: headings.at(-1) ?? null };
    if (block.kind === 'row') {
      if (block.header !== header && opensWithJudgement(block.header[1] ?? '') && block.header.length === 2) {
        yield { text: asPair(block.header), line: block.line - 2, ...place };
      }
      header = block.header;
      yield { text: asPair(block.cells), line: block.line, ...place };
    } else if (block.kind !== 'item' || block.box?.trim() !== '') {
      for (const { text, line } of linesOf(block)) yield { text, line, ...place };
    }
    if (isHeading) headings.push(block);
  }
}

/** A verdict's label on this line, and what follows it. A label in code with words after it is being talked about. */
function labelIn(text: string): { label: string; value: string } | null {
  if (!MAY_HOLD_LABEL.test(text) || /^`[^`:]*:[^`]+`./.test(text)) return null;
  const own = text.slice(Math.max(0, text.search(LABEL_AFTER_SENTENCE)));
  const withColon = plain(own)
    .replace(/^((?:\w+ )?verdict|[^\s:]*判定) ?(?:[=—–-]|is |は) ?/i, '$1:')
    .replace(LABEL_WITHOUT_COLON, (all, name, word) => (opensWithJudgement(word) ? `${name}:${word}` : all));
  const { label, value } = labelled(withColon) ?? { label: titleOf(own), value: '' };
  // A status such as `done` is about the writing of the review.
  const isStatus = /^(?:review )?status$/.test(label) && judge(value) === 'reject';
  return isStatus || [OVERALL, CLOSING, OF_AN_ITEM].some((each) => each.test(label)) || PLAIN.test(label)
    ? { label, value }
    : null;
}

/** A rejection is taken for overall more readily than a pass is. */
function weightOf(label: string, { block, heading }: VerdictLine, rejects: boolean): Statement['weight'] {
  if (block.quoted || OF_THE_PAST.test(label)) return 'item';
  if (OVERALL.test(label)) return 'overall';
  const title = heading ? headingTitle(heading) : '';
  const isInPlace = OVERALL.test(title) || PLAIN.test(title) || NEW_ROUND.test(title);
  const isTopLevel = !heading || heading.level <= 2;
  const standsAlone = block.kind === 'paragraph' || block.kind === 'heading';
  if (rejects && /verdict|判定/.test(label)) return isTopLevel || isInPlace || standsAlone ? 'plain' : 'item';
  if (PLAIN.test(label)) return isInPlace || (isTopLevel && standsAlone) ? 'plain' : 'item';
  return CLOSING.test(label) && isTopLevel && (rejects || block.kind === 'heading') ? 'plain' : 'item';
}

function verdictOf(value: string): Statement['verdict'] {
  return isPlaceholder(value) ? 'unfilled' : (judge(value) ?? 'none');
}

/** A verdict's word with nothing else on its line. */
function loneVerdict({ text, line, block, heading }: VerdictLine): Statement | null {
  if (text.length > 40 || block.kind === 'row' || block.quoted || !opensWithJudgement(text)) return null;
  const verdict = /^[^\s:]+(?: approved?)?$/i.test(withoutAsides(plain(text))) ? judge(text) : null;
  const isOverall = verdict === 'reject' && block.kind === 'paragraph' && (heading?.level ?? 1) <= 2;
  return verdict && block.kind !== 'heading' ? { verdict, line, weight: isOverall ? 'plain' : 'item', heading } : null;
}

/** The verdict below a bare label: that of the first line, or the worst of several reviewers'. */
function verdictBelow(lines: VerdictLine[]): Pick<Statement, 'verdict' | 'line'> | null {
  let worst: Pick<Statement, 'verdict' | 'line'> | null = null;
  for (const [at, { text, line, block }] of lines.entries()) {
    const isHypothetical = /^[^:：]{0,30}の場合/.test(text);
    const verdict = at === 0 || (opensWithJudgement(text) && !isHypothetical) ? verdictOf(text) : 'none';
    if (block.quoted && verdict !== 'reject') continue;
    if (SEVERITY.indexOf(verdict) > SEVERITY.indexOf(worst?.verdict ?? 'none')) worst = { verdict, line };
  }
  return worst;
}

/** A row in a table of reviewers. A pass there is only one voice, and lifts nothing. */
function isReviewersRejection(block: Block): boolean {
  if (block.kind !== 'row') return false;
  const [who = '', what = ''] = block.header;
  return (
    /^(?:reviewers?|レビュ(?:アー?|ワー))$/.test(titleOf(who)) &&
    PLAIN.test(titleOf(what)) &&
    judge(block.cells[1] ?? '') === 'reject'
  );
}

export function statementsIn(blocks: Block[]): Statement[] {
  const statements: Statement[] = [];
  let open: { label: string; at: VerdictLine; below: VerdictLine[] } | null = null;
  const state = (label: string, at: VerdictLine, found: Pick<Statement, 'verdict' | 'line'> | null): void => {
    const rejects = found?.verdict === 'reject';
    if (!found || (at.block.quoted && !rejects)) return;
    statements.push({ ...found, weight: weightOf(label, at, rejects), heading: at.heading });
  };
  for (const at of linesIn(blocks)) {
    const pair = labelIn(at.text);
    if (open && (pair || at.block.kind === 'heading')) {
      // A subheading may itself be the verdict.
      if (!pair && open.below.length === 0 && opensWithJudgement(at.text)) open.below.push(at);
      state(open.label, open.at, verdictBelow(open.below));
      open = null;
    }
    if (pair?.value) state(pair.label, at, { verdict: verdictOf(pair.value), line: at.line });
    else if (pair) open = { label: pair.label, at, below: [] };
    else if (open) open.below.push(at);
    else if (isReviewersRejection(at.block)) state('verdict', at, { verdict: 'reject', line: at.line });
    else {
      const lone = loneVerdict(at);
      if (lone) statements.push(lone);
    }
  }
  if (open) state(open.label, open.at, verdictBelow(open.below));
  return statements;
}
