import type { Obstruction, Verdict } from '../../core/model/verdict.ts';
import { unique } from '../../core/text/words.ts';
import type { Line, ReportBlock } from '../document.ts';
import { counted, fact, own } from '../spans.ts';
import { isWaived, placesOf, SHOWN_PATHS, said } from './findings.ts';
import { pathLines, someOf } from './marks.ts';
import { bullets, lead, type View } from './sections.ts';
import { isToldBySince } from './since.ts';
import { oldTestsFold, oldTestsItem, uncoveredItem } from './witness.ts';

interface Sight {
  title: string;
  code: string;
  /** The finding's reason says more than its paths do. */
  showsReason?: boolean;
  /** A finding that points into a file has a row of its own. */
  byLine?: boolean;
}

/** The findings that point a reviewer at files, in the order in which they are shown. */
const SIGHTS: Sight[] = [
  { title: 'Deleted tests', code: 'tests_deleted', byLine: true },
  { title: 'Skipped tests', code: 'tests_skipped', byLine: true },
  { title: 'Focused tests', code: 'tests_focused', byLine: true },
  { title: 'Test settings', code: 'test_settings_changed', byLine: true },
  { title: 'CI settings', code: 'workflow_changed' },
  { title: 'Policy', code: 'policy_changed', showsReason: true },
  { title: 'Permissions', code: 'permissions_changed' },
  { title: "Agents' settings", code: 'agent_settings_changed' },
  { title: 'Hooks and tasks', code: 'hooks_changed' },
  { title: "Agents' instructions", code: 'agent_instructions_changed' },
  { title: 'Dependencies', code: 'dependencies_changed' },
  { title: 'Forbidden by the plan', code: 'forbidden_path' },
  { title: 'Outside the plan', code: 'out_of_scope' },
];

/** Notes whose facts the verdict's `witness` has in full. */
const SHOWN_FROM_WITNESS = ['old_tests_changed', 'lines_not_run'];

/** With fewer files, a reviewer sees the large ones at a glance. */
const FILES_OF_A_LARGE_CHANGE = 8;
const LEAST_SHARE_OF_LARGEST = 0.2;

export function isSight({ code }: Obstruction): boolean {
  return SHOWN_FROM_WITNESS.includes(code) || SIGHTS.some((sight) => sight.code === code);
}

function findingsOf({ code }: Sight, { obstructions, notes }: Verdict): Obstruction[] {
  return [...obstructions, ...notes].filter((each) => each.code === code);
}

function hasRow({ byLine }: Sight, { line }: Obstruction): boolean {
  return byLine === true && line !== undefined;
}

function rowsOf(sight: Sight, verdict: Verdict): Line[] {
  return findingsOf(sight, verdict)
    .filter((finding) => hasRow(sight, finding))
    .map((finding) => [...placesOf(finding, 1), own(' '), ...said(finding.reason, finding, verdict)]);
}

function sightItem(sight: Sight, verdict: Verdict): Line[][] {
  const findings = findingsOf(sight, verdict);
  const [first] = findings;
  if (!first) return [];
  const label = own(`${sight.title}${isWaived(first, verdict) ? ' (waived)' : ''}:`, 'strong');
  const listed = unique(findings.flatMap((each) => (hasRow(sight, each) ? [] : each.paths)));
  const paths = listed.length > 0 ? [own(' '), ...someOf(pathLines(listed), SHOWN_PATHS)] : [];
  const reason = sight.showsReason ? [own('. '), ...said(first.reason, first, verdict)] : [];
  const rows = rowsOf(sight, verdict);
  const more = rows.length > SHOWN_PATHS ? [[own('and '), ...counted(rows.length - SHOWN_PATHS, 'more file')]] : [];
  return [[[label, ...paths, ...reason], ...rows.slice(0, SHOWN_PATHS), ...more]];
}

function rowFold(sight: Sight, verdict: Verdict): ReportBlock[] {
  const rest = rowsOf(sight, verdict).slice(SHOWN_PATHS);
  const summary = [own(`${sight.title}: `), ...counted(rest.length, 'more file')];
  return rest.length > 0 ? [{ type: 'fold', summary, blocks: bullets(rest) }] : [];
}

function largestItem({ size: { files }, size_details: { largest = [] } = {} }: Verdict): Line[][] {
  if (files < FILES_OF_A_LARGE_CHANGE || largest.length === 0) return [];
  const [most = 0] = largest.map(({ added, deleted }) => added + deleted);
  const rows = largest
    .filter(({ added, deleted }) => added + deleted >= most * LEAST_SHARE_OF_LARGEST)
    .slice(0, SHOWN_PATHS)
    .map(({ path, added, deleted }) => [
      fact('path', path, 'code'),
      ...(added > 0 ? [own(' +', 'good'), fact('count', added, 'good')] : []),
      ...(deleted > 0 ? [own(' −', 'muted'), fact('count', deleted, 'muted')] : []),
    ]);
  return [[[own('Largest', 'strong'), own(' of '), ...counted(files, 'file'), own(':')], ...rows]];
}

/** Every path of the findings whose own list stops short. */
function pathFolds(verdict: Verdict): ReportBlock[] {
  const { obstructions, notes } = verdict;
  const long = [...obstructions, ...notes].filter(
    (each) => each.paths.length > SHOWN_PATHS && !isToldBySince(each, verdict),
  );
  return long.map(({ gate, code, paths }) => ({
    type: 'fold',
    summary: [
      own(`${SIGHTS.find((sight) => sight.code === code)?.title ?? gate}: all `),
      ...counted(paths.length, 'file'),
    ],
    blocks: bullets(pathLines(paths)),
  }));
}

export function lookBlocks(verdict: Verdict, { terminal }: View): ReportBlock[] {
  const items = [
    ...oldTestsItem(verdict),
    ...SIGHTS.flatMap((sight) => sightItem(sight, verdict)),
    ...uncoveredItem(verdict),
    ...largestItem(verdict),
  ];
  return [
    ...(items.length > 0 ? [lead('Where to look'), { type: 'list', items } as const] : []),
    ...(terminal
      ? []
      : [...oldTestsFold(verdict), ...SIGHTS.flatMap((sight) => rowFold(sight, verdict)), ...pathFolds(verdict)]),
  ];
}
