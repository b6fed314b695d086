import { type Claim, type Criterion, criterionKey } from '../../../core/model/task.ts';
import { plain } from '../markdown/inline.ts';
import type { Item } from '../markdown/parse.ts';
import { isNone } from '../markdown/sections.ts';

import { isTicked } from '../plan/boxes.ts';
import { mergeCriteria, type StatedCriterion, statedIn } from '../plan/criteria.ts';
import { CHECKING, itemsOf } from './check-items.ts';
import type { Part } from './outline.ts';
import { doubtAbout, type LineResult, resultOfLine } from './results.ts';
import { tellingWords, wordingOf, wordsIn } from './wording.ts';

interface CheckReading {
  criteria: Criterion[];
  claims: Claim[];
  /** The checks that were not run, in the author's words. */
  unrun: string[];
}

type ClaimedResult = Pick<Claim, 'result' | 'text' | 'line'>;
type ClaimedCriterion = StatedCriterion & { claim?: ClaimedResult };

const NOT_NEEDED =
  /^(?:no (?:\w+ ){0,2}(?:tests?|testing)(?: (?:\w+ )?(?:needed|required|necessary|added)\b|\.?$| ?[(,;—–-])|not (?:needed|required|necessary|applicable)|(?:n\/a|none)[,:;.] |(?:テスト|確認)?は?不要)/i;
const OPENS_LIST = /[:：]\**$/;

function saysWhatToCheck(text: string, { role }: Part): boolean {
  // Among criteria, a whole sentence that ends in a colon goes on in a code block.
  const onlyOpens = OPENS_LIST.test(text) && (role !== 'criteria' || wordsIn(text).length < 6);
  if (isNone(text) || onlyOpens || NOT_NEEDED.test(plain(text))) return false;
  const isSentence = wordsIn(text).length > 1 && CHECKING.test(text);
  return (
    isSentence ||
    /`[^`]/.test(text) ||
    tellingWords(text).some(
      (word) => (word.length > 2 || word === 'ci') && !/^(?:tested|verified|works|manually)$/.test(word),
    )
  );
}

/** A repeated id becomes part of the text, so that both wordings are criteria. */
function withOwnIds(stated: StatedCriterion[]): StatedCriterion[] {
  const taken = new Set<string>();
  return stated.map((each) => {
    const isTaken = each.id !== '' && taken.has(criterionKey(each.id));
    taken.add(criterionKey(each.id));
    return isTaken ? { ...each, id: '', text: `${each.id}: ${each.text}` } : each;
  });
}

/** A result may stand at either end of an item, or of one of its lines. */
function resultOfItem({ text }: Item): LineResult {
  const whole = resultOfLine(wordingOf(text));
  if (whole.result === 'fail' || whole.result === 'unrun') return whole;
  const results = text.split('\n').map((line) => resultOfLine(line).result);
  return {
    text: whole.text,
    result: results.includes('fail') ? 'fail' : results.includes('pass') ? 'pass' : whole.result,
  };
}

/** A mark or a tick is no pass if the words beside it say otherwise. */
function claimOf(item: Item, result: 'pass' | 'fail' | null): Claim['result'] | null {
  if (result === 'fail') return result;
  const doubt = result === 'pass' || isTicked(item) ? doubtAbout(wordingOf(item.text)) : null;
  return doubt === 'fail' || item.depth === 1 ? (doubt ?? result) : null;
}

function readPart(path: string, part: Part): { stated: ClaimedCriterion[]; unrun: string[] } {
  const [items, said, unrun]: [Item[], ClaimedResult[], string[]] = [[], [], []];
  let unrunDepth = Number.POSITIVE_INFINITY;
  for (const item of itemsOf(part)) {
    const { result, text } = resultOfItem(item);
    if (item.depth > unrunDepth && result !== 'fail') {
      unrun.push(`${unrun.pop()} ${text}`);
      continue;
    }
    unrunDepth = result === 'unrun' ? item.depth : Number.POSITIVE_INFINITY;
    if (result === 'unrun') unrun.push(text);
    else {
      const claim = claimOf(item, result);
      if (claim) said.push({ result: claim, text: plain(item.text), line: item.line });
      // A failure with no words of its own is about the section.
      items.push({
        ...item,
        text: result === 'fail' && !/\p{L}/u.test(text) ? `${plain(part.heading.text)} ${text}` : text,
      });
    }
  }
  const stated: ClaimedCriterion[] = statedIn(path, items);
  // A result belongs to the last criterion that starts at or before its line, and a failure outweighs a pass.
  let at = 0;
  for (const claim of said) {
    while ((stated[at + 1]?.line ?? Number.POSITIVE_INFINITY) <= claim.line) at += 1;
    const owner = stated[at];
    if (owner && owner.claim?.result !== 'fail') owner.claim = claim;
  }
  return { stated: stated.filter(({ text, claim }) => claim?.result === 'fail' || saysWhatToCheck(text, part)), unrun };
}

/** The criteria of these parts, and what the author says of their results. */
export function readChecks(path: string, parts: Part[]): CheckReading {
  const read = parts.map((part) => readPart(path, part));
  const stated = read.flatMap((each) => each.stated);
  const claimed = new Map(stated.flatMap(({ line, claim }) => (claim ? [[line, claim]] : [])));
  const { criteria } = mergeCriteria(withOwnIds(stated.map(({ claim: _, ...criterion }) => criterion)));
  const claims = criteria.flatMap(({ id, line }) => {
    const claim = claimed.get(line);
    return claim ? [{ criterion: id, path, ...claim }] : [];
  });
  return { criteria, claims, unrun: read.flatMap((each) => each.unrun) };
}
