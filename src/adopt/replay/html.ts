import { gateLabel } from '../../core/model/verdict.ts';
import { count } from '../../core/text/words.ts';
import { FIGURES_CSS, htmlSentence, htmlTable, htmlText } from '../../report/formats/figures.ts';
import { htmlPage } from '../../report/formats/page.ts';
import { behind, isJudged, type Replay, type ReplayedChange } from './summary.ts';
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

const CSS = `${FIGURES_CSS}
.passed { --tone: var(--link); } .blocked { --tone: var(--bad); } .not_evaluated { --tone: var(--pending); }
i.blocked { background: repeating-linear-gradient(135deg, var(--tone) 0 4px, #8885 4px 5px); }
.tiles i, .timeline i { width: 12px; height: 12px; border-radius: 2px; }
.track { display: flex; height: 1.1rem; border-radius: 3px; overflow: hidden; background: var(--panel); }
.track i { min-width: 2px; }
.timeline { display: flex; flex-wrap: wrap; gap: 3px; }
td:nth-child(n + 3) { width: 40%; }
table.presets { width: auto; min-width: min(28rem, 100%); }
.presets td, .presets th + th { width: auto; text-align: right; white-space: nowrap; }
.presets .part th { padding-left: 1.8rem; font-weight: normal; }
@media (max-width: 36rem) { .chart { grid-template-columns: 8rem minmax(3rem, 1fr) 6rem; font-size: .85rem; } }
`;

const OUTCOMES = { passed: 'passed', blocked: 'blocked', not_evaluated: 'not evaluated' } as const;

function tiles(replay: Replay): string {
  const outcomes = (['passed', 'blocked', 'not_evaluated'] as const).filter(
    (outcome) => outcome !== 'not_evaluated' || replay[outcome] > 0,
  );
  const cells = outcomes.map(
    (outcome) =>
      `<div><b>${htmlText(percent(replay[outcome], replay.total))}</b><i class="${outcome}"></i> ${replay[outcome]} ${OUTCOMES[outcome]}</div>`,
  );
  return `<div class="tiles">${cells.join('')}</div>`;
}

function sideBySide(replay: Replay): string {
  const head = replay.presets.map(({ preset }) => `<th scope="col">${preset}</th>`).join('');
  const rows = comparison(replay).map(({ label, indented, cells }) => {
    const figures = cells.map((cell) => `<td>${htmlText(cell)}</td>`).join('');
    return `<tr${indented ? ' class="part"' : ''}><th scope="row">${htmlText(label)}</th>${figures}</tr>`;
  });
  const table = `<table class="presets"><tr><th></th>${head}</tr>\n${rows.join('\n')}</table>`;
  return `<h2>With each preset</h2><div class="table">${table}</div>`;
}

function chartRow(label: string, parts: { passed?: number; blocked: number }, note: string, total: number): string {
  const pieces = Object.entries(parts).filter(([, amount]) => amount > 0);
  const bars = pieces.map(
    ([name, amount]) => `<i class="${name}" style="width:${((amount / total) * 100).toFixed(2)}%"></i>`,
  );
  const sum = (parts.passed ?? 0) + parts.blocked;
  const figures = `<b>${htmlText(percent(sum, total))}</b> <span class="muted">${count(sum, 'merge')}${note}</span>`;
  return `<div>${label}</div><div class="track" aria-hidden="true">${bars.join('')}</div><div>${figures}</div>`;
}

function charts({ modes, gates, total }: Replay): string[] {
  const modeRows = modes.map(({ mode, changes, blocked }) =>
    chartRow(mode, { passed: changes - blocked, blocked }, blocked > 0 ? `, ${blocked} blocked` : '', total),
  );
  const gateRows = gates.map(({ gate, blocked }) => chartRow(gateLabel(gate), { blocked }, '', total));
  return [
    `<h2>Modes</h2><div class="chart">${modeRows.join('\n')}</div>`,
    gates.length > 0
      ? `<h2>Gates that would have blocked most</h2><div class="chart">${gateRows.join('\n')}</div>`
      : '',
  ];
}

function timeline(replay: Replay): string {
  const cells = replay.changes.toReversed().map((change) => {
    const title = `${change.date} ${OUTCOMES[change.outcome]}: ${titleOf(change)}`;
    return `<i class="${change.outcome}" title="${htmlText(title)}"></i>`;
  });
  const chart = `<div class="timeline" role="img" aria-label="${htmlText(headline(replay))}">${cells.join('')}</div>`;
  return `<h2>Over time <span class="muted">one square a merge, oldest first</span></h2>${chart}`;
}

function table(lastColumn: string, rows: { change: ReplayedChange; reason: string }[]): string {
  const lines = rows.map(({ change, reason }) => {
    const mark = change.description === 'missing' ? `, ${NO_DESCRIPTION}` : '';
    return [
      `<code>${change.commit.slice(0, 8)}</code>`,
      isJudged(change) ? change.mode : 'unknown',
      `${htmlText(titleOf(change))} <span class="muted">${change.date}${mark}</span>`,
      htmlSentence(reason),
    ];
  });
  return htmlTable(['Commit', 'Mode', 'Change', lastColumn], lines);
}

function fold(label: string, lastColumn: string, rows: { change: ReplayedChange; reason: string }[]): string {
  if (rows.length === 0) return '';
  const summary = `${label} <span class="muted">${count(rows.length, 'merge')}</span>`;
  return `<details><summary>${summary}</summary>${table(lastColumn, rows)}</details>`;
}

function listings(replay: Replay): string[] {
  const unevaluated = replay.changes.flatMap((change) => (isJudged(change) ? [] : [{ change, reason: change.error }]));
  const passed = replay.changes.filter(isJudged).filter(({ outcome }) => outcome === 'passed');
  return [
    unevaluated.length > 0 ? `<h2>Could not be evaluated</h2>${table('Cause', unevaluated)}` : '',
    '<h2>The changes behind the figures</h2>',
    ...replay.gates.map(({ gate }) => fold(`Blocked by ${gateLabel(gate)}`, 'Obstruction', behind(replay, gate))),
    fold(
      'Passed',
      'Why this mode',
      passed.map((change) => ({ change, reason: change.mode_reason })),
    ),
  ];
}

export function replayPage(replay: Replay): string {
  const partly = replay.partly_judged.map(
    ({ gate, because }) => `<li>${gateLabel(gate)}: ${htmlSentence(because)}.</li>`,
  );
  const details = [
    `<p><span class="muted">${htmlText(subtitle(replay))}</span></p>`,
    tiles(replay),
    `<p>${htmlSentence([...aboutDescriptions(replay), ...aboutRules(replay)].join(' '))}</p>`,
    sideBySide(replay),
    `<p>${htmlSentence(advice(replay) ?? '')}</p>`,
    ...charts(replay),
    timeline(replay),
    ...listings(replay),
    `<h2>Not judged offline</h2><p>${htmlText(notJudged(replay))}</p><ul>${partly.join('')}</ul>`,
  ];
  const body = [
    '<h1>Warrant replay</h1>',
    `<p>${htmlText(headline(replay))}</p>`,
    ...(replay.total > 0 ? details : []),
  ];
  return htmlPage({ title: 'Warrant replay', body: body.join('\n'), css: CSS });
}
