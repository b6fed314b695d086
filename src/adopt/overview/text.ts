import { printable } from '../../core/text/printable.ts';
import { count, listOf, shorten } from '../../core/text/words.ts';
import type { Overview, PullReference, ReportedMerge, WaitingPull } from './model.ts';
import * as words from './wording.ts';

const MOST_LISTED = 10;

/** Each column as wide as its widest cell. */
function columns(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells.reduce<number[]>(
    (most, row) => row.map(({ length }, at) => Math.max(length, most[at] ?? 0)),
    [],
  );
  return cells.map((row) => `  ${row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join('  ')}`.trimEnd());
}

function titled(pull: PullReference): string {
  return `${words.pullName(pull)} ${shorten(pull.title, 72)}`;
}

function listing<Item>(label: string, items: Item[], linesOf: (item: Item) => string[], most: number): string[] {
  const rest = items.length > most ? [`  and ${items.length - most} more`] : [];
  return ['', `${label}: ${items.length}`, ...items.slice(0, most).flatMap(linesOf), ...rest];
}

function setups(overview: Overview): string[] {
  const grouped = words.groups(words.STANDINGS, overview.repositories, ({ standing }) => standing);
  const rows = grouped
    .filter(({ key }) => key !== 'not_set_up')
    .flatMap(({ label, items }) =>
      items.map((setup) => [words.shortName(setup.repository), label, ...words.setupCells(setup)]),
    );
  const without = grouped.find(({ key }) => key === 'not_set_up')?.items ?? [];
  const notes = [
    ...overview.repositories.flatMap(({ repository, policy_error: error, doubt }) =>
      error || doubt ? `${words.shortName(repository)}: ${error ?? doubt}` : [],
    ),
    ...(without.length > 0
      ? [
          `Not set up: ${listOf(
            without.map(({ repository }) => words.shortName(repository)),
            30,
          )}.`,
        ]
      : []),
    ...words.archivedNote(overview),
  ];
  return [
    ...(rows.length > 0 ? ['', ...columns([['Repository', 'Gate', ...words.SETUP_COLUMNS], ...rows])] : []),
    ...(notes.length > 0 ? ['', ...notes] : []),
  ];
}

function open(overview: Overview): string[] {
  const linesOf = (pull: WaitingPull): string[] => [
    `  ${words.waited(pull, overview).padStart(9)}  ${titled(pull)}`,
    `${' '.repeat(13)}- ${words.awaited(pull)}`,
  ];
  const reviewers = words
    .byReviewer(overview)
    .map(([name, pulls]) => [
      name,
      count(pulls.length, 'pull request'),
      `up to ${words.waited(pulls[0] as WaitingPull, overview)}`,
    ]);
  return [
    '',
    words.aboutOpen(overview),
    ...(reviewers.length > 0
      ? listing('Reviewers who are waited for', columns(reviewers), (line) => [line], MOST_LISTED)
      : []),
    ...words
      .groups(words.PARTIES, overview.waiting, ({ waits_for: party }) => party)
      .flatMap(({ label, items }) => listing(label, items, linesOf, MOST_LISTED)),
  ];
}

/** No waiver or emergency is left out. */
function merged(overview: Overview): string[] {
  const linesOf = (pull: ReportedMerge): string[] => [
    `  ${pull.merged_at.slice(0, 10)}  ${titled(pull)}`,
    ...words.exceptions(pull).map((line) => `${' '.repeat(14)}- ${line}`),
  ];
  return [
    '',
    `${words.mergedTitle(overview)}. ${words.aboutMerged(overview)}`,
    ...words
      .groups(words.MERGE_KINDS, overview.merged, ({ kind }) => kind)
      .flatMap(({ key, label, items }) => {
        if (key === 'clear') return ['', `${label}: ${items.length}`];
        return listing(
          label,
          items,
          linesOf,
          items.some(({ waivers, omitted_waivers: more }) => more + (waivers?.length ?? 0) > 0)
            ? Infinity
            : MOST_LISTED,
        );
      }),
  ];
}

export function overviewText(overview: Overview): string {
  const gaps = words.gaps(overview);
  const isGated = overview.repositories.some(({ standing }) => standing !== 'not_set_up');
  const whole = `Every pull request is listed by \`warrant overview ${overview.owner} --format html > overview.html\`.`;
  const lines = [
    words.headline(overview),
    ...(gaps.length > 0 ? ['', 'This overview is incomplete', ...gaps.map((gap) => `  ${gap}`)] : []),
    ...setups(overview),
    ...(isGated ? [...open(overview), ...merged(overview), '', words.BASIS, whole] : []),
  ];
  return lines.map(printable).join('\n');
}
