import { toMinuteText, toSeconds, toTime } from '../../core/model/pull.ts';
import { groupedBy } from '../../core/text/grouped.ts';
import { FIGURES_CSS, htmlSentence, htmlTable, htmlText } from '../../report/formats/figures.ts';
import { htmlPage } from '../../report/formats/page.ts';
import { link } from '../../report/spans.ts';
import { barChart, type ChartPart, type ChartRow, columnChart, legend, stackedBar } from './charts.ts';
import type { Overview, PullReference, ReportedMerge, RepositorySetup, WaitingPull } from './model.ts';
import { DAY_SECONDS } from './overview.ts';
import * as words from './wording.ts';

const CSS = `${FIGURES_CSS}
.enforced, .clear { --tone: var(--good); } .advisory { --tone: var(--link); }
.not_required, .waived { --tone: #d9940a; } .policy_error, .emergency, .unread { --tone: var(--bad); }
.unconfirmed { --tone: #9a63dc; } .not_set_up, .unknown { --tone: #949ca6; } .not_clear { --tone: #9a63dc; } .unread { --tone: var(--text); }
.today { --tone: #a9cdf5; } .days { --tone: #4c94e6; } .week { --tone: #d9940a; } .longer { --tone: var(--bad); }
h2 { margin-top: 2.2rem; }
i { width: 12px; height: 12px; border-radius: 2px; }
svg { display: block; width: 100%; }
rect { fill: var(--tone); stroke: var(--page); }
.bar { height: 1.3rem; }
.columns { height: 9rem; border-top: 1px dashed var(--rule); border-bottom: 1px solid var(--rule); }
.axis { display: flex; justify-content: space-between; color: var(--muted); font-size: .85rem; }
.legend { display: flex; flex-wrap: wrap; gap: .1rem 1.2rem; margin: .6rem 0; padding: 0; list-style: none; }
.chart { grid-template-columns: 11rem minmax(3rem, 1fr) 9rem; }
td { min-width: 0; }
td:nth-child(n + 3), td a { white-space: normal; }
.repositories td:nth-child(n + 4) { white-space: nowrap; }
.pulls td:nth-child(n + 3) { width: 45%; }
td p { margin: 0; }
.pulls tr:last-child, .pulls tr:last-child td { border-bottom: 0; }
summary .muted { font-weight: 400; }
@media (max-width: 44rem) {
  .chart { grid-template-columns: 8.5rem minmax(2rem, 1fr) 6.8rem; font-size: .85rem; }
  .tiles div { flex-basis: 35%; }
  table, tbody { display: block; } tr:first-child { display: none; }
  tr { display: flex; flex-wrap: wrap; gap: 0 .8rem; padding: .45rem 0; border-bottom: 1px solid var(--rule); }
  .table td:nth-child(n) { width: auto; padding: 0; border: 0; white-space: normal; }
  .table td:nth-child(n + 3) { width: 100%; }
  .repositories td:nth-child(3)::before { content: "${words.SETUP_COLUMNS[0]}: "; color: var(--muted); }
  .repositories td:nth-child(4)::before { content: "${words.SETUP_COLUMNS[1]}: "; color: var(--muted); }
  .repositories td:nth-child(5)::before { content: "${words.SETUP_COLUMNS[2]}: "; color: var(--muted); }
}
`;

const AGES = [
  { tone: 'today', label: 'Under a day', below: 1 },
  { tone: 'days', label: '1 to 3 days', below: 3 },
  { tone: 'week', label: '3 to 7 days', below: 7 },
  { tone: 'longer', label: 'A week or more', below: Infinity },
];
const MOST_REVIEWERS = 12;
const MOST_DAILY_COLUMNS = 62;
// A longer list starts folded.
const MOST_UNFOLDED = 12;

function anchor(label: string, address: string): string {
  const href = link(label, address)[0]?.href;
  return href ? `<a href="${htmlText(href)}">${htmlText(label)}</a>` : htmlText(label);
}

function partsOf<Key extends string, Item>(groups: words.LabelledGroup<Key, Item>[]): ChartPart[] {
  return groups.map(({ key, label, items }) => ({ tone: key, label, amount: items.length }));
}

function fold(label: string, amount: number, content: string, isOpen: boolean): string {
  const summary = `<summary>${label} <span class="muted">${amount}</span></summary>`;
  return `<details${isOpen ? ' open' : ''}>${summary}${content}</details>`;
}

function pullCells(pull: PullReference): string[] {
  return [anchor(words.pullName(pull), pull.url), htmlText(pull.title)];
}

function tiles({ repositories, waiting, merged }: Overview): string {
  const isWaived = ({ kind, waivers }: ReportedMerge): boolean =>
    kind === 'waived' || (waivers ?? []).some((waiver) => waiver.kind !== 'emergency');
  const atLeast = merged.some(({ waivers, omitted_waivers: omitted }) => !waivers || omitted > 0) ? '+' : '';
  const figures = [
    [
      `${repositories.filter(({ standing }) => standing === 'enforced').length} of ${repositories.length}`,
      'enforce the gate',
    ],
    [waiting.filter(({ waits_for: party }) => party === 'brain').length, 'wait for a Brain'],
    [merged.filter(isWaived).length + atLeast, 'merged with a waiver'],
    [merged.filter(({ kind }) => kind === 'emergency').length + atLeast, 'merged in an emergency'],
  ];
  return `<div class="tiles">${figures.map(([figure, label]) => `<div><b>${figure}</b>${label}</div>`).join('')}</div>`;
}

function setupRow(setup: RepositorySetup): string[] {
  const [policy = '', ...rest] = words.setupCells(setup).map(htmlText);
  const why = setup.policy_error ?? setup.doubt;
  const note = why ? `<p><span class="${setup.doubt ? 'muted' : 'bad'}">${htmlSentence(why)}</span></p>` : '';
  const standing = `<i class="${setup.standing}"></i> ${words.STANDINGS[setup.standing]}`;
  return [anchor(words.shortName(setup.repository), setup.url), standing, policy + note, ...rest];
}

function setups(overview: Overview): string[] {
  const grouped = words.groups(words.STANDINGS, overview.repositories, ({ standing }) => standing);
  const parts = [...partsOf(grouped), { tone: 'unread', label: 'Could not be read', amount: overview.unread.length }];
  const gated = grouped.flatMap(({ key, items }) => (key === 'not_set_up' ? [] : items));
  const without = grouped.find(({ key }) => key === 'not_set_up')?.items ?? [];
  const names = without.map(({ repository, url }) => anchor(words.shortName(repository), url));
  return [
    '<h2>Repositories</h2>',
    stackedBar(parts),
    legend(parts),
    gated.length > 0
      ? htmlTable(['Repository', 'Gate', ...words.SETUP_COLUMNS], gated.map(setupRow), 'repositories')
      : '',
    names.length > 0 ? `<p>Not set up: ${names.join(', ')}.</p>` : '',
  ];
}

function open(overview: Overview): string[] {
  const intro = ['<h2>Open pull requests</h2>', `<p>${words.aboutOpen(overview)}</p>`];
  if (overview.waiting.length === 0) return intro;
  const ageOf = (pull: WaitingPull): string =>
    AGES.find(({ below }) => words.secondsWaited(pull, overview) < below * DAY_SECONDS)?.tone ?? '';
  const byAge = (pulls: WaitingPull[]): ChartPart[] =>
    AGES.map(({ tone, label }) => ({ tone, label, amount: pulls.filter((pull) => ageOf(pull) === tone).length }));
  const row = (label: string, pulls: WaitingPull[]): ChartRow => ({
    label,
    parts: byAge(pulls),
    note: `up to ${words.waited(pulls[0] as WaitingPull, overview)}`,
  });
  const grouped = words.groups(words.PARTIES, overview.waiting, ({ waits_for: party }) => party);
  const reviewers = words.byReviewer(overview).map(([name, pulls]) => row(name, pulls));
  const cut =
    reviewers.length > MOST_REVIEWERS ? ` <span class="muted">${MOST_REVIEWERS} of ${reviewers.length}</span>` : '';
  const lists = grouped.map(({ key, label, items }) => {
    const rows = items.map((pull) => [
      words.waited(pull, overview),
      ...pullCells(pull),
      htmlSentence(words.awaited(pull)),
    ]);
    const table = htmlTable(['For', 'Pull request', 'Title', key === 'unknown' ? 'Last result' : 'Who'], rows, 'pulls');
    return fold(label, items.length, table, key === 'brain' && items.length <= MOST_UNFOLDED);
  });
  return [
    ...intro,
    barChart(grouped.map(({ label, items }) => row(label, items))),
    legend(byAge(overview.waiting)),
    reviewers.length > 0
      ? `<h3>Reviewers who are waited for${cut}</h3>${barChart(reviewers.slice(0, MOST_REVIEWERS))}`
      : '',
    '<h3>The longest wait first</h3>',
    ...lists,
  ];
}

function kindsOf(pulls: ReportedMerge[]): words.LabelledGroup<ReportedMerge['kind'], ReportedMerge>[] {
  return words.groups(words.MERGE_KINDS, pulls, ({ kind }) => kind);
}

function mergesOverTime({ merged, merged_since: since, at, days }: Overview): string {
  const step = days > MOST_DAILY_COLUMNS ? 7 * DAY_SECONDS : DAY_SECONDS;
  const start = toSeconds(since.slice(0, 10));
  const indexOf = (time: string): number => Math.floor((toSeconds(time) - start) / step);
  const byColumn = groupedBy(merged, ({ merged_at: time }) => String(indexOf(time)));
  const columns = Array.from({ length: indexOf(at) + 1 }, (_, index) => ({
    label: toTime(start + index * step).slice(0, 10),
    parts: partsOf(kindsOf(byColumn.get(String(index)) ?? [])),
  }));
  return columnChart(columns, step === DAY_SECONDS ? 'in a day' : 'in a week');
}

function merges(overview: Overview): string[] {
  const intro = [`<h2>${words.mergedTitle(overview)}</h2>`, `<p>${words.aboutMerged(overview)}</p>`];
  if (overview.merged.length === 0) return intro;
  const grouped = kindsOf(overview.merged);
  const lists = grouped.map(({ key, label, items }) => {
    const rows = items.map((pull) => {
      const lines = words.exceptions(pull).map((line) => `<p>${htmlText(line)}</p>`);
      return [
        pull.merged_at.slice(0, 10),
        ...pullCells(pull),
        lines.join('') || `merged by ${htmlText(pull.merged_by)}`,
      ];
    });
    const table = htmlTable(['Merged', 'Pull request', 'Title', 'How'], rows, 'pulls');
    return fold(label, items.length, table, key !== 'clear' && key !== 'unknown' && items.length <= MOST_UNFOLDED);
  });
  return [...intro, mergesOverTime(overview), legend(partsOf(grouped)), ...lists];
}

export function overviewPage(overview: Overview): string {
  const title = `Warrant overview of ${overview.owner}`;
  const gaps = words.gaps(overview).map((gap) => `<p>${htmlSentence(gap)}</p>`);
  const isGated = overview.repositories.some(({ standing }) => standing !== 'not_set_up');
  const body = [
    `<h1>${htmlText(title)}</h1>`,
    `<p>${htmlText(words.headline(overview))} <span class="muted">As of ${toMinuteText(overview.at)}.</span></p>`,
    gaps.length > 0
      ? `<ul class="findings"><li class="bad"><b>This overview is incomplete</b>${gaps.join('')}</li></ul>`
      : '',
    isGated ? tiles(overview) : '',
    ...(overview.repositories.length > 0 ? setups(overview) : []),
    ...words.archivedNote(overview).map((note) => `<p>${htmlText(note)}</p>`),
    ...(isGated ? [...open(overview), ...merges(overview)] : []),
    isGated
      ? `<p class="small"><span class="muted">A Brain is a reviewer who may approve. ${words.BASIS}</span></p>`
      : '',
  ];
  return htmlPage({ title, body: body.join('\n'), css: CSS });
}
