import { gateLabel } from '../../core/model/verdict.ts';
import { printable } from '../../core/text/printable.ts';
import { shorten } from '../../core/text/words.ts';
import { behind, type Replay, type ReplayedChange } from './summary.ts';
import {
  aboutDescriptions,
  aboutRules,
  advice,
  comparison,
  headline,
  NO_DESCRIPTION,
  notJudged,
  percent,
  subtitle,
  titleOf,
} from './wording.ts';

const BAR_WIDTH = 24;
const EXAMPLES = 3;
const [LABEL_WIDTH, CELL_WIDTH] = [28, 13];

export function bar(part: number, total: number): string {
  const filled = part === 0 ? 0 : Math.max(1, Math.round((part / total) * BAR_WIDTH));
  return '█'.repeat(filled) + '·'.repeat(BAR_WIDTH - filled);
}

function row(label: string, part: number, { total }: Replay): string {
  const figures = `${String(part).padStart(String(total).length)} ${percent(part, total).padStart(5)}`;
  return `  ${label.padEnd(22)} ${bar(part, total)}  ${figures}`;
}

function named(change: ReplayedChange): string {
  const mark = change.description === 'missing' ? ` [${NO_DESCRIPTION}]` : '';
  return `${change.commit.slice(0, 8)} ${printable(shorten(titleOf(change), 72))}${mark}`;
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', title, ...lines] : [];
}

function examples(replay: Replay, gate: Replay['gates'][number]): string[] {
  const shown = behind(replay, gate.gate).slice(0, EXAMPLES);
  const lines = shown.flatMap(({ change, reason }) => [`    ${named(change)}`, `             - ${printable(reason)}`]);
  return gate.blocked > EXAMPLES ? [...lines, `    and ${gate.blocked - EXAMPLES} more`] : lines;
}

function sideBySide(replay: Replay): string[] {
  const line = (label: string, cells: string[]): string =>
    label.padEnd(LABEL_WIDTH) + cells.map((cell) => cell.padStart(CELL_WIDTH)).join('');
  const rows = comparison(replay).map(({ label, indented, cells }) =>
    line(`${indented ? '    ' : '  '}${label}`, cells),
  );
  return section(
    line(
      'With each preset',
      replay.presets.map(({ preset }) => preset),
    ),
    rows,
  );
}

function overview(replay: Replay, gateLines: string[]): string[] {
  if (replay.total === 0) return [headline(replay)];
  const modes = replay.modes.map(
    ({ mode, changes, blocked }) => `${row(mode, changes, replay)}${blocked > 0 ? `  ${blocked} blocked` : ''}`,
  );
  const unevaluated = replay.changes.flatMap((change) =>
    change.outcome === 'not_evaluated' ? [`  ${named(change)}`, `           - ${printable(change.error)}`] : [],
  );
  return [
    headline(replay),
    printable(subtitle(replay)),
    ...aboutDescriptions(replay).map(printable),
    ...aboutRules(replay).map(printable),
    ...sideBySide(replay),
    ...section('Modes', modes),
    ...section('Gates that would have blocked most', gateLines),
    ...section('Could not be evaluated', unevaluated),
  ];
}

/** The short form, which `warrant init` prints. */
export function replaySummary(replay: Replay): string {
  const offline = replay.total > 0 ? ['', `Not judged offline: ${notJudged(replay)}`] : [];
  return [...overview(replay, []), ...offline, ...[advice(replay) ?? []].flat()].join('\n');
}

export function replayText(replay: Replay): string {
  if (replay.total === 0) return headline(replay);
  const gates = replay.gates.flatMap((gate) => [
    row(gateLabel(gate.gate), gate.blocked, replay),
    ...examples(replay, gate),
  ]);
  const partly = replay.partly_judged.map(({ gate, because }) => `  ${gateLabel(gate)}: ${because}.`);
  return [
    ...overview(replay, gates),
    ...section('Not judged offline', [`  ${notJudged(replay)}`, ...partly]),
    '',
    ...[advice(replay) ?? []].flat(),
    'Every change is listed by `warrant replay --format html > replay.html`.',
  ].join('\n');
}
