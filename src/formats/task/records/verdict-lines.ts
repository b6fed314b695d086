import type { Review } from '../../../core/model/task.ts';
import { labelled, plain, titleOf, withoutAsides } from '../markdown/inline.ts';
import type { Block, Heading } from '../markdown/parse.ts';
import { headingTitle, isPlaceholder } from '../markdown/sections.ts';
import { judgeVerdict, objectionIn, openingWord, stopsMerge } from './judgement.ts';
import { legendIn } from './legend.ts';
import { type ReviewLine, reviewLines } from './review-lines.ts';
import { type Attribution, namesRound, originIn, within } from './rounds.ts';

/** A verdict somewhere in a review. */
export interface Statement {
  /** `unfilled` is still the template's. */
  verdict: Exclude<Review['verdict'], 'none'> | 'unfilled';
  line: number;
  /** `whole` is on the whole work, `item` on one part, `cited` is quoted, and `remark` is a sentence that stops the merge. */
  weight: 'whole' | 'item' | 'cited' | 'remark';
  /** The line of the label that it shares with others. */
  place?: number;
  origin: Attribution;
  heading?: Heading | null;
  /** The one word in `PASS (alice)`, which may be a name. */
  aside?: string;
}

interface Label {
  label: string;
  value: string;
  origin: Attribution;
}

const OVERALL =
  /^(?:.*(?:総合|最終)(?:判定|評価|結果|推奨)|総合|(?:overall|final)(?: \w+)? (?:verdict|result|decision|assessment|status)|overall)$/;
const PLAIN =
  /^(?:(?:[cv]-\d|review|reviewer's|my|new|updated|revised|second|re-review|round \d+|release|簡易|再|レビュー)[ /]?)*(?:verdict|判定(?:結果)?)$/;
const CLOSING = /^(?:decision|conclusion|recommendation|outcome|結論|(?:[^推]*[cv]-\d[^推]*)?推奨)$/;
const OF_AN_ITEM = /(?:verdict|判定)$|^(?:(?:review )?result|結果)$/;
const AN_EXAMPLE = /example|possible|例/;
const MAY_HOLD_LABEL =
  /verdict|overall|result|decision|assessment|status|conclusion|recommendation|outcome|判定|総合|評価|結[果論]|推奨/i;
const LABEL_AFTER_SENTENCE = /(?<=[.。!] ?[*_]{0,2})(?:overall |final )?(?:verdict|総合判定|判定)[*_]{0,2}[:：]/i;
const LABEL_WITHOUT_COLON = /^[【[]?((?:overall |final )?verdict|(?:総合|最終)?判定)[】\]]? ?[→(]? ?([^\s():]+)\)?$/i;
/** `Ready to merge? With fixes` and `Approved: no` answer what a verdict answers. */
const ANSWER =
  /^(?:(?:ready|ok|safe) (?:to|for) merge ?[?:]+ ?(.+)|(?:approved|approval|mergeable|lgtm) ?[?:] ?((?:no|false|withheld|denied)\.?$))/i;
/** A condition with no main clause belongs to what stands before it. */
const CONDITION =
  /^\W*(?:but )?(?:only )?(?:if|once|provided|assuming|subject to|as long as|on (?:the )?condition) [^,]*$/i;
/** PlanGate also gives the mode as a "判定", and sums up a review by counting findings. */
const NO_VERDICT =
  /^(?:ultra[-_ ]light|light|standard|high[-_ ]risk|critical|full)(?: ?\(.*\))?$|^(?!.*critical ?[1-9]).*critical(?:\/major)?:? ?(?:0\b|(?:相当)?なし)/i;

/** `Round 2: PASS`, `2026-05-01 — FAIL`. */
function roundLabelIn(text: string): Label | null {
  const [, label = '', value = ''] = /^(.{1,60}?)(?:: | [—–-] )(.+)/.exec(plain(text)) ?? [];
  const isStated = /^(?:[A-Z]{4}|[^\w ])/.test(value) && openingWord(value)?.before === '';
  const origin = isStated ? originIn(label) : {};
  return /round|review|ラウンド|回目|^\d{4}/i.test(label) && namesRound(origin)
    ? { label: 'verdict', value, origin }
    : null;
}

/** A verdict's label on this line, and what follows it. A label in code with words after it is being talked about. */
function labelIn(text: string): Label | null {
  const answer = ANSWER.exec(plain(text))?.slice(1).find(Boolean);
  if (answer) return { label: 'verdict', value: answer, origin: {} };
  if (!MAY_HOLD_LABEL.test(text)) return roundLabelIn(text);
  if (/^`[^`:]*:[^`]+`./.test(text)) return null;
  const own = text.slice(Math.max(0, text.search(LABEL_AFTER_SENTENCE)));
  const withColon = plain(own)
    .replace(/^((?:\w+ )?verdict|[^\s:]*判定) ?(?:[=—–-]|is |は) ?/i, '$1:')
    .replace(LABEL_WITHOUT_COLON, (all, name, word) => (openingWord(word) ? `${name}:${word}` : all))
    .replace(/^verdict (?:from|by|of) ([^:]{1,40}):/i, 'verdict ($1):');
  const { label, value } = labelled(withColon) ?? { label: titleOf(own), value: '' };
  // A status such as `done` is about the writing of the review.
  const isStatus = /^(?:review )?status$/.test(label) && /reject|unsettled/.test(judgeVerdict(value) ?? '');
  if (!isStatus && ![OVERALL, CLOSING, OF_AN_ITEM, PLAIN].some((each) => each.test(label))) return roundLabelIn(text);
  const origin = originIn(withColon.slice(0, withColon.length - value.length));
  // As written, the value keeps its quotes and its end.
  const written = /^[^:：(（]*(?:verdict|判定)[*_]{0,2}[:：](.*)/i.exec(own)?.[1];
  return { label, value: value && written ? written : value, origin };
}

/** A rejection is taken to be on the whole work more readily than a pass is. */
function weightOf(label: string, { block, heading, isSigned }: ReviewLine, rejects: boolean): Statement['weight'] {
  if (block.quoted || AN_EXAMPLE.test(label)) return 'cited';
  if (OVERALL.test(label)) return 'whole';
  const title = heading ? headingTitle(heading) : '';
  const isInPlace = OVERALL.test(title) || PLAIN.test(title) || isSigned;
  const isTopLevel = !heading || heading.level <= 2;
  const standsAlone = block.kind === 'paragraph' || block.kind === 'heading';
  if (rejects && /verdict|判定/.test(label)) return isTopLevel || isInPlace || standsAlone ? 'whole' : 'item';
  if (PLAIN.test(label)) return isInPlace || standsAlone ? 'whole' : 'item';
  if (/result|結果/.test(label)) return isSigned && rejects ? 'whole' : 'item';
  return CLOSING.test(label) && isTopLevel && (rejects || block.kind === 'heading') ? 'whole' : 'item';
}

/** `isAnnounced` means that the words must be a verdict. A conclusion or a decision may be any sentence. */
function verdictOf(value: string, isAnnounced: boolean): Statement['verdict'] | null {
  if (isPlaceholder(value.split(' — ', 1)[0] ?? '')) return 'unfilled';
  const reading = judgeVerdict(value);
  if (reading && reading !== 'unsettled') return reading;
  const words = plain(value);
  if (!reading && NO_VERDICT.test(words)) return null;
  const isMeant = reading ? words.length < 40 || openingWord(value) : /^[A-Z][A-Z _-]{3,}$/.test(words);
  return isAnnounced || isMeant ? 'unclear' : null;
}

/** The name or round in `alice: PASS` and in `PASS (round 2)`. */
function originBeside(value: string): Attribution {
  const { before = '', after = '' } = openingWord(value) ?? {};
  const aside = /^ ?\(([^()]{1,40})\)$/.exec(after)?.[1] ?? '';
  const isSignature = /^(?:by |@|round |\d{4}-)/.test(aside);
  return within(
    originIn(/^[^:=]*:/.test(before) ? (plain(value).split(':', 1)[0] ?? '') : ''),
    originIn(isSignature ? aside : ''),
  );
}

function stated({ label, value, origin }: Label, at: ReviewLine, isAnnounced: boolean, of = at): Statement[] {
  const verdict = verdictOf(value, isAnnounced);
  if (!verdict || ((at.block.quoted || of.block.quoted) && verdict !== 'reject')) return [];
  const weight = weightOf(label, of, verdict === 'reject' || (verdict === 'unclear' && /verdict$/.test(label)));
  const aside = originIn(/^\S+ ?\(([^()\s]{1,40})\)$/.exec(plain(value))?.[1] ?? '').name;
  // A heading's words are already in its origin.
  const own = of.block.kind === 'heading' ? at.origin : within(at.origin, origin);
  return [{ verdict, line: at.line, weight, origin: within(own, originBeside(value)), heading: at.heading, aside }];
}

/** The verdicts below a bare label: that of the first line, and of each line that opens with one. */
function statedBelow(label: Label, at: ReviewLine, below: ReviewLine[], legend: Set<ReviewLine>): Statement[] {
  const said = below.filter((each) => !legend.has(each) && !/^[^:：]{0,30}の場合/.test(each.text));
  const found = said.flatMap((each, position) => {
    const opening = openingWord(each.text);
    const isVerdict =
      opening && (opening.before !== '' || /^(?! [a-z]|=)/.test(opening.after) || /^\W*[A-Z]{2}/.test(each.text));
    return position === 0 || isVerdict
      ? stated(withWrappedLine({ ...label, value: each.text }, each, said[position + 1]), each, false, at)
      : [];
  });
  const first = below.find(({ block }) => !block.quoted);
  // Lines below one label are given together, so none of them comes after another.
  if (found.length > 0) return found.map((each) => ({ ...each, place: at.line }));
  const isAnnounced = (OVERALL.test(label.label) || PLAIN.test(label.label)) && /verdict|判定/.test(label.label);
  if (isAnnounced && below.length === 0 && at.block.kind !== 'heading' && !at.block.quoted)
    return [{ verdict: 'unclear', line: at.line, weight: 'item', origin: at.origin }];
  if (!first || !isAnnounced || first.block.kind === 'row' || NO_VERDICT.test(plain(first.text))) return [];
  return [{ verdict: 'unclear', line: first.line, weight: 'item', origin: first.origin }];
}

/** A sentence that stops the merge, `Security: FAIL`, `Reviewer A: PASS`, or a verdict's word alone on its line. */
function unlabelled({ text, line, block, heading, origin }: ReviewLine): Statement[] {
  // GitHub's alerts are written as quotes, but are the reviewer's own words.
  if (block.kind === 'row' || (block.quoted && !/^\[!\w+\]/.test(block.text))) return [];
  const pair = labelled(text);
  const isCorrected =
    pair && /^(?:edit|update|correction|訂正)$/.test(pair.label) && judgeVerdict(pair.value) === 'reject';
  if (isCorrected || stopsMerge(text)) return [{ verdict: 'reject', line, weight: 'remark', origin, heading }];
  if (block.quoted) return [];
  const isStated = pair && /^(?:FAIL|REJECT|NO.GO|DO.NOT.MERGE|不合格)(?:ED)?(?:$|[.(]| [(—–-])/.test(pair.value);
  const isOfReviewer = pair && /^(?:reviewer|model|レビュ)/.test(pair.label) && openingWord(pair.value) !== null;
  const said = pair && (isStated || isOfReviewer) ? verdictOf(pair.value, false) : null;
  if (pair && said)
    return [
      { verdict: said, line, weight: isOfReviewer ? 'whole' : 'item', origin: within(origin, originIn(pair.label)) },
    ];
  if (text.length > 40 || block.kind === 'heading' || !openingWord(text)) return [];
  const isAlone = /^(?:[✅❌] )?[^\s:]+(?: approved?)?$/iu.test(withoutAsides(plain(text)));
  const verdict = isAlone && !/^(?:yes|no|done)\b/i.test(plain(text)) ? verdictOf(text, false) : null;
  const isWhole = verdict === 'reject' && block.kind === 'paragraph' && (heading?.level ?? 1) <= 2;
  return verdict ? [{ verdict, line, weight: isWhole ? 'whole' : 'item', origin }] : [];
}

/** A verdict's sentence may go on in the next line, and its condition may stand in the next paragraph. */
function withWrappedLine(label: Label, at: ReviewLine, next: ReviewLine | undefined): Label {
  if (!next || (next.block !== at.block && !(next.block.kind === 'paragraph' && CONDITION.test(next.text))))
    return label;
  const goesOn = !labelled(next.text) && objectionIn(next.text) !== null;
  return goesOn && !isPlaceholder(label.value) ? { ...label, value: `${label.value}, ${next.text}` } : label;
}

export function statementsIn(blocks: Block[]): Statement[] {
  const lines = [...reviewLines(blocks)];
  const legend = legendIn(lines);
  const statements: Statement[][] = [];
  let open: { label: Label; at: ReviewLine; below: ReviewLine[] } | null = null;
  for (const [position, at] of lines.entries()) {
    const label = legend.has(at) ? null : labelIn(at.text);
    if (open && (label || at.block.kind === 'heading')) {
      // A subheading may itself be the verdict.
      if (!label && open.below.length === 0 && openingWord(at.text)) open.below.push(at);
      statements.push(statedBelow(open.label, open.at, open.below, legend));
      open = null;
    }
    if (label?.value) {
      const isAnnounced =
        /verdict$/.test(label.label) || PLAIN.test(label.label) || /(?:総合|最終)判定$/.test(label.label);
      statements.push(stated(withWrappedLine(label, at, lines[position + 1]), at, isAnnounced));
    } else if (label) open = { label, at, below: [] };
    else if (open && (open.below.length === 0 || !stopsMerge(at.text))) open.below.push(at);
    else if (!legend.has(at)) statements.push(unlabelled(at));
  }
  if (open) statements.push(statedBelow(open.label, open.at, open.below, legend));
  return statements.flat().sort((a, b) => a.line - b.line);
}
