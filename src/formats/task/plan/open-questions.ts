import type { Problem } from '../../../core/model/problem.ts';
import { halfWidth, withoutCode } from '../markdown/inline.ts';
import type { Document } from '../markdown/parse.ts';
import { linesOf, unquoted } from '../markdown/sections.ts';

const MARKER = /\[NEEDS[ _]CLARIFICATION(?<question>[^[\]]*)\]?/gi;
const NO_QUESTION = /^[\s:.…]*(?:(?:specific |your )?question)?$/;
/** Words around a marker that make it the thing spoken of, and not a blank in a requirement. */
const SPOKEN_OF_BEFORE =
  /(?:\b(?:no|zero|0|without|resolved?|answered|removed?|cleared|replaced|mark(?: \w+){0,3} (?:with|as))|^\W*use)(?: (?:all|any|every|each|the|remaining|open|more|of|\d+)){0,3} [*_"“]*$/i;
const SPOKEN_OF_AFTER =
  /^[*_]* ?(?:(?:markers?|tags?)\b|(?:\w+ ){0,4}(?:(?:is|are|was|were|been|items?|questions?) (?:all |now )?)(?:resolved|answered|removed)|: ?(?:none|0)\b|マーカー|(?:は|を)(?:すべて|全て)?(?:解消|解決|なし|ありません))/i;
const STILL_OPEN = /^[*_]* ?(?:\w+ ){1,2}(?:remains?|(?:is|are) (?:still )?(?:open|left|unresolved)|not|yet|must)\b/i;

function isOpen(before: string, question: string, after: string): boolean {
  const isQuoted = /["“「']$/.test(before) && /^["”」']/.test(after);
  // A marker that holds a question is open, unless it is quoted as an example.
  if (!NO_QUESTION.test(question))
    return !(isQuoted && (SPOKEN_OF_BEFORE.test(before) || SPOKEN_OF_AFTER.test(after.slice(1))));
  if (/\bnot (?:all|every) \W{0,3}$/i.test(before)) return true;
  if (isQuoted || SPOKEN_OF_BEFORE.test(before)) return false;
  return STILL_OPEN.test(after) || !SPOKEN_OF_AFTER.test(after);
}

function holdsOpenQuestion(line: string): boolean {
  const text = halfWidth(withoutCode(line)).replace(/~~[^~]*~~/g, ' ');
  return [...text.matchAll(MARKER)].some(({ 0: marker, index, groups }) => {
    const end = index + marker.length;
    return isOpen(text.slice(Math.max(0, index - 60), index), groups?.question ?? '', text.slice(end, end + 80));
  });
}

/** The `[NEEDS CLARIFICATION]` markers of spec-kit, apart from those that are only quoted or spoken of. */
export function openQuestions(document: Document): Problem[] {
  return unquoted(document)
    .flatMap(linesOf)
    .filter(({ text }) => holdsOpenQuestion(text))
    .map(({ line }) => ({
      path: document.path,
      line,
      cause: 'A question is still marked NEEDS CLARIFICATION.',
      fix: 'Answer it, and remove the marker. If the line only speaks of the marker, put that in backticks.',
    }));
}
