// What the witness showed: the new tests, old tests that no longer hold, and lines that no test ran.
import type { Verdict, WitnessSummary } from '../../core/model/verdict.ts';
import { cutLine } from '../cut.ts';
import type { Line, ReportBlock, Tone } from '../document.ts';
import { counted, fact, link, own, quote, sentence } from '../spans.ts';
import { SHOWN_PATHS } from './findings.ts';
import { someOf } from './marks.ts';
import { bullets, lead, overflow, type View } from './sections.ts';

type NewTest = WitnessSummary['tests'][number];
type OldTest = WitnessSummary['old_tests'][number];

const SHOWN_TESTS = 5;
const SHOWN_RANGES = 4;
const LONGEST_NAME = 160;

export const FATES: Record<OldTest['fate'], string> = {
  expectation_changed: 'expects something else now',
  skipped: 'is skipped now',
  removed: 'was removed',
  did_not_load: 'does not load with the new code',
};

const WITHOUT_CHANGE: Record<NewTest['without_change'], { words: string; tone: Tone }> = {
  failed: { words: 'fails without this change', tone: 'good' },
  did_not_load: { words: 'does not load without this change (weaker proof)', tone: 'good' },
  passed: { words: 'passes without this change too', tone: 'muted' },
  not_run: { words: 'was not compared with the old code', tone: 'pending' },
};

const ON_HEAD: Record<Exclude<NewTest['head'], 'passed'>, { words: string; tone: Tone }> = {
  failed: { words: 'fails', tone: 'bad' },
  skipped: { words: 'is skipped', tone: 'pending' },
  flaky: { words: 'is flaky, so it proves nothing', tone: 'pending' },
};

function nameOf(name: string): Line {
  return [own('“'), ...cutLine([quote(name)], LONGEST_NAME), own('”')];
}

function more(shown: number, total: number): Line[] {
  return total > shown ? [[own('and '), fact('count', total - shown), own(' more')]] : [];
}

function oldTestLine({ name, file, fate }: OldTest): Line {
  const place = file && file !== name ? [own(' ('), fact('path', file, 'code'), own(')')] : [];
  return [...nameOf(name), own(` ${FATES[fate]}`), ...place];
}

/** An item of "Where to look". */
export function oldTestsItem({ witness }: Verdict): Line[][] {
  if (!witness || (witness.old_tests.length === 0 && !witness.old_tests_unknown)) return [];
  const { old_tests: old, old_tests_unknown: unknown, totals } = witness;
  return [
    [
      [own(old.length > 0 ? 'Old tests that no longer hold:' : 'Old tests:', 'strong')],
      ...old.slice(0, SHOWN_TESTS).map(oldTestLine),
      ...more(SHOWN_TESTS, totals.old_tests),
      ...(unknown ? [[own('Not all could be checked. '), ...sentence(unknown)]] : []),
    ],
  ];
}

/** A terminal has `--format json` for them. */
export function oldTestsFold({ witness }: Verdict): ReportBlock[] {
  if (!witness || witness.old_tests.length <= SHOWN_TESTS) return [];
  const { old_tests: old, totals } = witness;
  const summary = [own('Old tests that no longer hold: '), ...counted(totals.old_tests, 'test')];
  return [{ type: 'fold', summary, blocks: bullets([...old.map(oldTestLine), ...more(old.length, totals.old_tests)]) }];
}

function rangeLine([first = 1, last = first]: number[]): Line {
  return [fact('count', first), ...(last > first ? [own('–'), fact('count', last)] : [])];
}

/** An item of "Where to look". */
export function uncoveredItem({ witness }: Verdict): Line[][] {
  if (!witness || witness.uncovered.length === 0) return [];
  const { uncovered, coverage, totals } = witness;
  const share = coverage
    ? [own(' '), fact('count', coverage.lines - coverage.ran), own(' of '), fact('count', coverage.lines)]
    : [];
  const rows = uncovered
    .slice(0, SHOWN_PATHS)
    .map(({ path, lines }) => [fact('path', path, 'code'), own(' '), ...someOf(lines.map(rangeLine), SHOWN_RANGES)]);
  return [
    [[own('Changed lines that no test ran:', 'strong'), ...share], ...rows, ...more(SHOWN_PATHS, totals.uncovered)],
  ];
}

export function testWords({ head, without_change: without }: NewTest): { words: string; tone: Tone } {
  return head === 'passed' ? WITHOUT_CHANGE[without] : ON_HEAD[head];
}

function newTestLine(test: NewTest): Line {
  const { name, head, reason } = test;
  const { words, tone } = testWords(test);
  const why = reason && head === 'passed' ? [own('. '), ...sentence(reason)] : [];
  return [...nameOf(name), own(` ${words}`, tone), ...why];
}

function standingLine({ passed, keeps_behaviour: keeps, totals }: WitnessSummary): Line {
  if (!passed) return [own('the tests fail with this change')];
  if (totals.tests === 0) return [own(`the tests pass${keeps ? '' : ', and none is new or edited'}`)];
  const verb = totals.proving === 1 || totals.tests === 1 ? 'needs' : 'need';
  return [
    fact('count', totals.proving),
    own(' of '),
    ...counted(totals.tests, 'changed test'),
    own(` ${verb} this change to pass`),
  ];
}

export function witnessBlocks({ witness, tasks }: Verdict, view: View): ReportBlock[] {
  if (!witness) return [];
  const { tests, totals, keeps_behaviour: keeps, not_compared: gap } = witness;
  const proofs = tasks.flatMap(({ criteria }) =>
    criteria.flatMap(({ status, proof }) => (status === 'proven' ? proof : [])),
  );
  const lines = tests.filter(({ name }) => !proofs.some((proof) => proof.startsWith(`“${name}”`))).map(newTestLine);
  const rest = [...lines.slice(SHOWN_TESTS), ...more(tests.length, totals.tests)];
  const run = view.terminal ? [] : link('Details', witness.link);
  const hidden = lines.length - SHOWN_TESTS + totals.tests - tests.length;
  return [
    lead('Witnessed:', [
      own(' '),
      ...standingLine(witness),
      own(keeps ? '. The change says that it keeps behaviour.' : '.'),
      ...(gap && !tests.some(({ reason }) => reason === gap) ? [own(' '), ...sentence(gap)] : []),
      ...(run.length > 0 ? [own(' '), ...run] : []),
    ]),
    ...bullets(lines.slice(0, SHOWN_TESTS)),
    ...(rest.length > 0 ? [overflow(counted(hidden, 'more test'), bullets(rest), view)] : []),
  ];
}
