// Which cells of a table's row speak of a result.
import { plain, titleOf, withoutAsides } from '../markdown/inline.ts';
import type { Row } from '../markdown/parse.ts';
import { openingWord } from './judgement.ts';
import { compareRounds, originIn } from './rounds.ts';

/** `result` must pass. `remark` can only object. `other` is a result if it holds a verdict's word and no more. */
type ColumnRole = 'result' | 'remark' | 'other' | 'ignored';

/** From the surest title to the least sure. Beside a surer one, a column may tell what the code gave. */
const RESULT_TITLES = [
  /^(?:(?:最終|総合)?判定(?:結果)?|verdict|decision|合否|pass ?\/ ?fail)$/,
  /^(?:results?|outcome|結果)$/,
  /^(?:status|状態|ステータス)$/,
  /^(?:(?:\S+ ){1,2}(?:results?|verdict)|results? .+|(?:pass(?:ed)?|met|ok)\??|.{1,10}結果)$/,
];
const REMARK_TITLE =
  /^(?:evidence|proof|notes?|comments?|remarks?|details?|.* status)\b|根拠|備考|証跡|コメント|エビデンス/;
const OTHER_RUN =
  /\b(?:before|without|main|master|base(?:line)?|old|previous|expected|required)\b|修正前|変更前|前回|期待/i;
const MOST_COLUMNS = 50;
const roles = new WeakMap<string[], ColumnRole[]>();

function rolesOf(header: string[]): ColumnRole[] {
  const known = roles.get(header);
  if (known) return known;
  const written = header.slice(0, MOST_COLUMNS).map(plain);
  const rounds = written.map(originIn);
  const ranks = written.map((title, at) => {
    const isReplaced = rounds.some((round) => compareRounds(round, rounds[at] ?? {}) > 0 && round.number !== undefined);
    return isReplaced || OTHER_RUN.test(title) ? null : RESULT_TITLES.findIndex((each) => each.test(titleOf(title)));
  });
  const surest = RESULT_TITLES.findIndex((_, rank) => ranks.includes(rank));
  const found = ranks.map((rank, at): ColumnRole => {
    if (rank === null) return 'ignored';
    if (rank === -1) return REMARK_TITLE.test(titleOf(written[at] ?? '')) ? 'remark' : 'other';
    return rank === surest ? 'result' : 'remark';
  });
  roles.set(header, found);
  return found;
}

export function hasResultColumn({ header }: Row): boolean {
  return rolesOf(header).includes('result');
}

/** A column such as "CI" or "Windows" holds a result. "Yes" and "No" there may answer any question. */
function isBareResult(cell: string): boolean {
  const words = withoutAsides(plain(cell));
  return (
    /^(?:[✅❌]|[✅❌]? ?(?:pass(?:ed)?|fail(?:ed)?|ng|合格|不合格))$/iu.test(words) && openingWord(words) !== null
  );
}

/** A row's cells: those that give its result, those that may object to it, and the rest. */
export function cellsOf({ cells, header }: Row): Record<'results' | 'remarks' | 'rest', string[]> {
  const byColumn = rolesOf(header);
  const isResult = (cell: string, at: number): boolean =>
    byColumn[at] === 'result' || (byColumn[at] === 'other' && at > 0 && isBareResult(cell));
  return {
    results: cells.filter(isResult).filter(Boolean),
    remarks: cells.filter((_, at) => byColumn[at] === 'remark'),
    rest: cells.filter((cell, at) => !isResult(cell, at)),
  };
}
