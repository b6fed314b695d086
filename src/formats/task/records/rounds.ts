// Who gives a verdict, and in which round of review. Headings, labels and lines such as `Reviewer: …` say so.
import { plain } from '../markdown/inline.ts';
import { openingWord } from './judgement.ts';

export interface Attribution {
  /** A reviewer, or a part of the work: whatever sets the verdict apart from another of the same round. */
  name?: string;
  /** 0 is some round of the past, and infinity the latest. */
  number?: number;
  /** Sorts as text. */
  date?: string;
  /** It follows another round, and has no number. */
  again?: boolean;
}

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];
const CARDINALS = ['one', 'two', 'three', 'four', 'five'];
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH = `(?<month>${MONTHS.join('|')})[a-z]{0,6}\\.?`;
const ROUND = '(?:round|(?:re-?)?review|iteration|attempt|revision|cycle|pass|look)';
const NUMBERED = new RegExp(
  [
    `\\b(?:${ROUND} ?#?|[rv])(?<a>\\d{1,3})(?![\\w/-]|\\.\\d)`,
    `\\b(?:(?<b>\\d{1,2})(?:st|nd|rd|th)|(?<ordinal>${ORDINALS.join('|')})) (?:${ROUND}|verdict)\\b`,
    `\\b${ROUND} (?<cardinal>${CARDINALS.join('|')})\\b`,
    'ラウンド ?(?<c>\\d{1,3})|第? ?(?<d>\\d{1,3}) ?(?:回目?|ラウンド)',
  ].join('|'),
  'i',
);
const DATES = [
  /\b(?<year>\d{4})[-/.年](?<month>\d\d?)[-/.月](?<day>\d\d?)日?(?:[T ](?<time>\d\d?:\d\d)[\d:]{0,3}Z?)?/,
  new RegExp(`\\b(?<day>\\d\\d?) ${MONTH},? (?<year>\\d{4})`, 'i'),
  new RegExp(`\\b${MONTH} (?<day>\\d\\d?),? (?<year>\\d{4})`, 'i'),
];
const FIRST = /\b(?:initial|original)\b|初回|当初/i;
const PAST = /\b(?:previous|earlier|prior|superseded|history)\b|前回|履歴/i;
const LATEST = /\b(?:latest|newest|current (?:round|review|verdict))\b|最新/i;
const AGAIN =
  /\b(?:re-?(?:review|check|run|test)(?:ed)?|again|follow-?up|after|final|updated?|revised|new (?:round|verdict))\b|再(?:レビュー|判定|実行|確認|検証)|修正後|反映後|対応後|最終/i;
/** Words of any review, which tell no two reviewers apart. */
const COMMON = new RegExp(
  [
    '\\b(?:[cv]-\\d|[a-z]+-\\d{3,}|(?=[a-f]*\\d)[\\da-f]{7,40}|verdicts?|reviews?|reviewed|rounds?|results?|overall|status|summary|conclusions?|decision|assessment|recommendation|outcome|findings?|notes?|comments?|issues?|details|fix(?:es|ed)?|changes?|resolution|resolved|addressed|responses?|commit|code|plan|self|external|release|check|optimi[sz]ation|the|of|by|on|at|in|and|all|my|new|current)\\b',
    '総合|判定|結果|結論|評価|推奨|レビュー|セルフ|外部|簡易|サマリー?|指摘|事項|対応|修正',
  ].join('|'),
  'gi',
);

function dateIn(text: string): string | undefined {
  const found = DATES.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
  if (!found) return undefined;
  const { year, month = '', day = '', time } = found;
  const number = Number(month) || MONTHS.indexOf(month.toLowerCase()) + 1;
  return `${year}-${String(number).padStart(2, '0')}-${day.padStart(2, '0')}${time ? ` ${time.padStart(5, '0')}` : ''}`;
}

function numberIn(text: string): number | undefined {
  const { a, b, c, d, ordinal, cardinal } = NUMBERED.exec(text)?.groups ?? {};
  const digits = a ?? b ?? c ?? d;
  if (digits) return Number(digits);
  if (ordinal) return ORDINALS.indexOf(ordinal.toLowerCase()) + 1;
  if (cardinal) return CARDINALS.indexOf(cardinal.toLowerCase()) + 1;
  if (LATEST.test(text)) return Number.POSITIVE_INFINITY;
  return FIRST.test(text) ? 1 : PAST.test(text) ? 0 : undefined;
}

export function namesRound({ number, date, again }: Attribution): boolean {
  return number !== undefined || date !== undefined || again === true;
}

/** What a heading, a label or a cell says of the verdicts that it stands over. Keys that it is silent on are left out. */
export function originIn(text: string): Attribution {
  const words = plain(text).replace(/^\d{1,2}[.)] /, '');
  const round = { number: numberIn(words), date: dateIn(words), again: AGAIN.test(words) || undefined };
  const rest = [...DATES, NUMBERED, FIRST, PAST, LATEST, AGAIN, AGAIN, COMMON, /['’]s\b/].reduce(
    (left, pattern) => left.replace(pattern, ' '),
    words,
  );
  const left = (rest.match(/[\p{L}\d][\p{L}\d.-]*/gu) ?? []).filter((word) => openingWord(word)?.after !== '');
  // Beside a round, a few words in lower case are its subject: "Round 2: the clock is fixed".
  const isName = !namesRound(round) || left.length === 1 || left.every((word) => /^[A-Z\d]/.test(word));
  const origin = { ...round, name: (isName && left.join(' ').toLowerCase()) || undefined };
  return Object.fromEntries(Object.entries(origin).filter(([, value]) => value !== undefined));
}

/** The inner one's round decides, and names add up: "Alice" may have a verdict on "Security". */
export function within(outer: Attribution, inner: Attribution): Attribution {
  const name = [...new Set([outer.name, inner.name])].filter(Boolean).join(' / ');
  return { ...outer, ...inner, ...(name && { name }) };
}

/** Above zero if `a` is plainly the later round, below if `b` is, zero if they do not say, and NaN if they disagree. */
export function compareRounds(a: Attribution, b: Attribution): number {
  const order = <T>(one: T | undefined, other: T | undefined): number =>
    one == null || other == null ? 0 : Number(one > other) - Number(one < other);
  const length = Math.min(a.date?.length ?? 0, b.date?.length ?? 0);
  const byDate = order(a.date?.slice(0, length), b.date?.slice(0, length));
  // A round without a number comes after the past, a re-review after the first, and the latest after all.
  const bound = ({ number, again }: Attribution, other: Attribution): number | undefined => {
    if (number !== undefined) return number;
    if (other.number === 0 || other.number === Number.POSITIVE_INFINITY) return 1;
    return again && other.number === 1 ? 2 : undefined;
  };
  const byNumber = order(bound(a, b), bound(b, a));
  return byDate * byNumber < 0 ? Number.NaN : byDate || byNumber;
}
