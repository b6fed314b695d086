// The words that forbid a path. A title needs only to hold one, while a note beside a path must say nothing else.
import { plain, titleOf, withoutAsides } from '../markdown/inline.ts';

const NOT = "(?:(?:do|does|must|will|should|shall|may|can) ?not|(?:do|does|must|wo|should|ca)n['’]t|never|not)";
const TOUCH = '(?:touch|chang|modif|edit|alter|updat|overwrit|rewrit)[a-z]*';
const KEPT =
  '(?:unchanged|untouched|unmodified|unaffected|read[- ]?only|off[- ]limits|hands[- ]off|out[- ]of[- ]scope|not in scope|forbidden|prohibited|excluded?)';
/** These also describe code, as in "protected routes", so they forbid only as a whole note or title. */
const GUARDED =
  '(?:(?:write[- ])?protected|frozen|locked|immutable|(?:non-?|un)editable|out of bounds|restricted|banned|blocked|denied|disallowed|not allowed|avoid(?:ed)?|ignored?|preserved?|keep|no[- ](?:touch|go)|(?:deny|block|black) ?list|exclusions?|non[- ]goals?)';
const JAPANESE =
  '触らない|触れない|触りません|触ってはいけない|触れてはいけない|参照のみ|読み取り専用|(?:変更|編集|修正)(?:しない|しません|不要|禁止|なし|不可|してはいけない|してはならない)|対象外|スコープ外|範囲外';
const DENIAL = `(?:\\b${NOT}(?: to)?(?: be)?(?: being)? ${TOUCH}|${KEPT}(?:[_ ]files)?|reference only|for reference|(?:leave|keep|left|kept|stays?)(?: it| these| them)? (?:as[- ]is|as (?:it is|they are)|alone|intact)|\\bno (?:changes?|edits?|modifications?)(?: needed| allowed)?|${JAPANESE})`;
const HOLDS_DENIAL = new RegExp(DENIAL, 'i');
const BEFORE =
  '(?:に?は ?)?(?:今回は|一切|絶対に?)?|(?:is|stays|should|shall|please|leave|keep|must stay|must remain) ';
const AFTER = ' (?:it|them|(?:this|these)(?: files?| folders?)?)|こと|でください';
const IS_DENIAL = new RegExp(
  `^(?:${BEFORE})(?:${DENIAL}|(?!keep|ignore|preserve)${GUARDED}|保護|禁止)(?:${AFTER})?!*$`,
  'i',
);

const FILES = '(?:files?|paths?|folders?|director(?:y|ies))';
const PLACES = '(?:files?|paths?|folders?|director(?:y|ies)|areas?|zones?|modules?|components?|code)';
/** "Protected config files", "Avoid these files", "Files we avoid" and "Files nobody may change". */
const GUARDED_FILES = [
  `(?:(?:write[- ])?protected|frozen|forbidden|read[- ]?only|avoid|(?:non-?|un)editable)(?: \\S+){0,2} ${FILES}(?: (?:and|or|&) ${FILES})?`,
  `${FILES}(?: \\S+){0,3} (?:avoid(?:ed)?|${NOT}(?: to)?(?: be)? (?:writ|delet|mov|renam)\\w+)`,
  `${FILES}(?: that)? (?:nobody|no one) \\w+ ${TOUCH}|${FILES} (?:outside|not in) (?:of )?(?:this|the) \\w+`,
].join('|');
/** A title that opens with a negation. "Not found page" and "Do not forget" negate something else. */
const NEGATES = new RegExp(
  `^(?:${NOT}(?: |$)(?!(?:yet )?(?:found|forget|miss|created|exist))|(?:except(?:ions)?|excluding|deferred|(?:context|reference)(?: only| files)|frozen \\w+|without ${TOUCH})$)|\\b(?:stays?|remains?) the same\\b`,
);
const GUARDED_PLACES = `(?:${GUARDED}(?: (?:or|and|/|&) \\w+)?(?: ${PLACES})?|${PLACES} (?:to (?:be )?|(?:that|which) (?:are|stay|remain) |(?:we|you) (?:must|should) )?(?:${GUARDED}|skip|protect)|(?:保護|禁止|除外|凍結)(?:対象|された|する)?の?(?:ファイル|パス|領域)?|避ける(?:べき)?ファイル)`;
const GUARDS = new RegExp(
  `^(?:${GUARDED_PLACES}|${GUARDED_FILES})(?: (?:[—–-] .*|these|them|list))?$|\\b(?:to avoid|avoid (?:touch|chang|modif|edit)|(?:stay|keep) (?:away|out)|outside (?:of )?(?:the |this )?scope|not (?:part of|included|affected|allowed))`,
);
const DENY_MARK = /^[*_ ]*[🚫⛔🔒❌]/u;
const UNLESS_IT_NAMES_CODE =
  /^(?:(?:make|mark|add|support)\b|read[- ]?only (?!files?|paths?|ref|dep|context|[/&(—–-]|and|or)\w)/;

/** The titles that open a list of forbidden paths, wherever they stand in a plan. */
export const BAN_TITLE: string = [
  `(?:(?:${PLACES}|what)(?: (?:that|which|we|you|i))? )?${NOT}(?: to)?(?: be)? ${TOUCH}(?: (?:these|the following|or \\w+))?(?: ${PLACES})?`,
  `(?:${KEPT}|(?!keep|ignore|block|denied|non)${GUARDED}) (?:files?|paths?|folders?|directories)`,
  `(?:files?|paths?) (?:to (?:avoid|protect|preserve|exclude)|(?:to |that (?:must )?)?(?:leave|keep|left|stay|remain) (?:alone|as[- ]is|${KEPT})|(?:that are )?${KEPT})`,
  GUARDED_FILES,
  'off[- ]limits|hands[- ]off|forbidden|protected|frozen|leave (?:alone|untouched|unchanged)|no[- ]touch(?: list)?',
  `(?:触らない|変更しない|変更禁止|編集禁止)(?:ファイル)?|(?:${JAPANESE}|保護(?:対象)?|禁止|除外)の?ファイル`,
].join('|');

/** Whether a sentence or a label holds words that forbid. */
export function holdsDenial(text: string): boolean {
  return HOLDS_DENIAL.test(plain(text));
}

/** A note denies only with a clause of its own: "the API is unchanged" says nothing about the file. */
export function isDenial(note: string): boolean {
  return plain(note)
    .split(/[,、。;:()・—]|\.(?: |$)|(?:^| )[-–] /)
    .some((clause) => IS_DENIAL.test(clause.trim()));
}

/** Whether a heading or a label in a file list negates or protects what stands under it. */
export function titleForbids(text: string): boolean {
  const title = titleOf(text);
  const asides = plain(text).match(/(?<=\()[^()]+/g) ?? [];
  if (asides.some(isDenial) || (DENY_MARK.test(text) && !/delet|remov|削除|secur|auth/.test(title))) return true;
  if (UNLESS_IT_NAMES_CODE.test(title)) return false;
  const namesFiles = (aside: string): boolean =>
    holdsDenial(aside) && !/\b(?:api|behaviou?r|logic|interface)\b/i.test(aside);
  return (
    holdsDenial(withoutAsides(plain(text))) || GUARDS.test(title) || NEGATES.test(title) || asides.some(namesFiles)
  );
}
