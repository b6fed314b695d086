import type { Review } from '../../model/task.ts';
import { labelled, plain, titleOf, withoutAsides } from '../markdown/inline.ts';
import type { Block } from '../markdown/parse.ts';
import { isPlaceholder, linesOf } from '../markdown/sections.ts';
import { judge, opensWithJudgement } from './judgement.ts';

/** `unfilled` is a verdict that is still the template's. */
export interface StatedVerdict {
  verdict: Review['verdict'] | 'unfilled';
  line: number;
}

/** `overall` says so in its label, `plain` is taken for overall, and `item` may be about one finding. */
type Weight = 'overall' | 'plain' | 'item';
type Statement = StatedVerdict & { weight: Weight; heading: Block | null };

const OVERALL =
  /^(?:.*(?:総合|最終)(?:判定|評価|結果|推奨)|総合|(?:overall|final)(?: \w+)? (?:verdict|result|decision|assessment|status)|overall)$/;
const PLAIN =
  /^(?:(?:[cv]-\d|review|reviewer's|my|new|updated|revised|second|re-?review|round \d+|release|簡易|再|レビュー)[ /]?)*(?:verdict|判定(?:結果)?)$/;
const CLOSING = /^(?:decision|conclusion|recommendation|outcome|結論|(?:.*[cv]-\d.*)?推奨)$/;
const OF_AN_ITEM = /(?:verdict|判定)$|^(?:(?:review )?(?:result|status)|結果)$/;
const OF_THE_PAST = /previous|earlier|initial|first|original|example|初回|前回|当初|例/;
const NEW_ROUND =
  /round|re-?(?:review|check|run)|again|second|follow-?up|after|final|update|再|回目|修正後|反映後|最終/i;
const SEVERITY = ['none', 'pass', 'conditional', 'unfilled', 'reject'];

function verdictOf(value: string): StatedVerdict['verdict'] {
  return isPlaceholder(value) ? 'unfilled' : (judge(value) ?? 'none');
}

function weightOf(label: string, block: Block, heading: Block | null, rejects: boolean): Weight | null {
  const isNamed = PLAIN.test(label) || CLOSING.test(label);
  if (!isNamed && !OVERALL.test(label) && !OF_AN_ITEM.test(label)) return null;
  // A status such as `done` is about the writing of the review.
  if (label === 'status' && !rejects) return null;
  if (block.quoted || OF_THE_PAST.test(label)) return 'item';
  if (OVERALL.test(label)) return 'overall';
  const title = heading ? titleOf(heading.text) : '';
  const isVerdictSection = OVERALL.test(title) || PLAIN.test(title) || NEW_ROUND.test(title);
  const isTopLevel = heading?.kind !== 'heading' || heading.level <= 2;
  if (rejects && (isTopLevel || isVerdictSection) && (isNamed || /verdict|判定/.test(label))) return 'plain';
  if (!PLAIN.test(label)) return CLOSING.test(label) && isTopLevel && block.kind === 'heading' ? 'plain' : 'item';
  if (isVerdictSection) return 'plain';
  return isTopLevel && (block.kind === 'paragraph' || block.kind === 'heading') ? 'plain' : 'item';
}

/** The label and value of a line. The label may follow a sentence: "Looks fine. Verdict: PASS". */
function pairIn(text: string): { label: string; value: string } | null {
  const start = Math.max(
    0,
    text.search(/(?<=[.。!] ?[*_]{0,2})(?:overall |final )?(?:verdict|総合判定|判定)[*_]{0,2}[:：]/i),
  );
  const line = text.slice(start);
  return labelled(line) ?? labelled(plain(line).replace(/^((?:\w+ )?verdict|\S*判定) ?(?:[=—–-]|is |は) ?/i, '$1:'));
}

function statementsIn(blocks: Block[]): Statement[] {
  const statements: Statement[] = [];
  const headings: (Block & { level: number })[] = [];
  /** A heading or label whose verdict follows it, perhaps as a list of several reviewers' verdicts. */
  let awaited: { label: string; block: Block; heading: Block | null; statement?: Statement } | null = null;
  for (const block of blocks) {
    if (block.kind === 'item' && block.box?.trim() === '') continue;
    const isHeading = block.kind === 'heading' && !block.quoted;
    while (isHeading && (headings.at(-1)?.level ?? 0) >= block.level) headings.pop();
    const heading = headings.at(-1) ?? null;
    const cells = block.kind === 'row' ? block.cells.filter(Boolean) : null;
    const lines = cells ? [{ text: `${cells[0]}: ${cells.slice(1).join(' / ')}`, line: block.line }] : linesOf(block);
    for (const { text, line } of lines) {
      const { label, value } = pairIn(text) ?? { label: titleOf(text), value: '' };
      const isLabel = weightOf(label, block, heading, label === 'status' && judge(value) === 'reject') !== null;
      const verdict = isLabel || awaited ? verdictOf(isLabel ? value : text) : 'none';
      if (isLabel && !value) awaited = { label, block, heading };
      else if (isLabel) {
        const weight = weightOf(label, block, heading, verdict === 'reject') ?? 'item';
        if (!block.quoted || verdict === 'reject') statements.push({ verdict, line, weight, heading });
        awaited = null;
      } else if (awaited?.statement) {
        if (isHeading || !opensWithJudgement(text)) awaited = null;
        else if (SEVERITY.indexOf(verdict) > SEVERITY.indexOf(awaited.statement.verdict)) {
          Object.assign(awaited.statement, { verdict, line });
        }
      } else if (awaited && verdict !== 'none' && (!block.quoted || verdict === 'reject')) {
        const weight = weightOf(awaited.label, awaited.block, awaited.heading, verdict === 'reject') ?? 'item';
        awaited.statement = { verdict, line, weight, heading: awaited.heading };
        statements.push(awaited.statement);
      } else {
        awaited = null;
        // A verdict may stand alone on its line.
        const isAlone = block.kind !== 'row' && text.length < 40 && opensWithJudgement(text) && !block.quoted;
        const alone = isAlone && /^[^\s:]+(?: approved?)?$/i.test(withoutAsides(plain(text))) ? judge(text) : null;
        const weight = alone === 'reject' && block.kind === 'paragraph' && headings.length <= 2 ? 'plain' : 'item';
        if (alone && !isHeading) statements.push({ verdict: alone, line, weight, heading });
      }
    }
    if (isHeading) headings.push(block);
  }
  return statements;
}

/** A rejection stands until a later verdict clearly takes its place. */
function supersedes(later: Statement, earlier: Statement): boolean {
  if (earlier.verdict !== 'reject')
    return later.verdict !== 'none' || later.weight === 'overall' || earlier.weight !== 'overall';
  if (later.verdict === 'none') return false;
  if (earlier.weight !== 'overall' || later.weight === 'overall') return true;
  return later.heading === earlier.heading || NEW_ROUND.test(plain(later.heading?.text ?? ''));
}

/** The last overall verdict. Where there is none, verdicts on single items speak only if they leave no doubt. */
export function lastVerdict(blocks: Block[]): StatedVerdict {
  const statements = statementsIn(blocks);
  const overall = statements.filter(({ weight }) => weight !== 'item');
  const items = statements.filter(({ verdict }) => verdict !== 'none');
  const last = overall.length ? overall.reduce((kept, next) => (supersedes(next, kept) ? next : kept)) : items.at(-1);
  if (!last) return { verdict: 'none', line: 1 };
  const isMixed = !overall.length && last.verdict === 'pass' && items.some(({ verdict }) => verdict !== 'pass');
  return { verdict: isMixed ? 'none' : last.verdict, line: last.line };
}
