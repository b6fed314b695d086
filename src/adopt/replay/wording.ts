import { count, listOf, unique } from '../../core/text/words.ts';
import { isJudged, type Replay, type ReplayedChange, type ReplayFigures } from './summary.ts';

/** Never rounds to none or to all. */
export function percent(part: number, total: number): string {
  if (part === 0 || part === total) return part === 0 ? '0%' : '100%';
  const rounded = Math.round((part * 100) / total);
  if (rounded === 0) return '<1%';
  return rounded === 100 ? '>99%' : `${rounded}%`;
}

export function headline({ total, blocked, not_evaluated: unknown }: Replay): string {
  if (total === 0) return 'There is no merge to replay yet: the branch has only its first commit.';
  const rest = unknown > 0 ? ` ${unknown} could not be evaluated.` : '';
  return `${blocked} of the last ${count(total, 'merge')} (${percent(blocked, total)}) would have been blocked.${rest}`;
}

export function subtitle({ changes, policy, preset }: Replay): string {
  const dates = changes.flatMap(({ date }) => date || []).sort();
  return `${dates.length > 0 ? `${dates[0]} to ${dates.at(-1)}, judged` : 'Judged'} by ${policy}, whose preset is ${preset}.`;
}

export function titleOf({ title, pull_request: number }: ReplayedChange): string {
  return number === null || title.includes(`#${number}`) ? title : `${title} (#${number})`;
}

export function notJudged({ not_judged: gates }: Replay): string {
  return `${listOf(gates, gates.length)} need GitHub's records, as do waivers and overrides.`;
}

export const NO_DESCRIPTION = 'description not in git';

interface ComparisonRow {
  label: string;
  /** It counts some of the blocked. */
  indented: boolean;
  cells: string[];
}

/** The rows of a table with a column for each preset. */
export function comparison({ presets, total }: Replay): ComparisonRow[] {
  const row = (
    label: string,
    indented: boolean,
    amountOf: (figures: ReplayFigures) => number,
    always = false,
  ): ComparisonRow[] => {
    const amounts = presets.map(amountOf);
    const cells = amounts.map((amount) => `${amount} (${percent(amount, total)})`);
    return always || amounts.some(Boolean) ? [{ label, indented, cells }] : [];
  };
  const gateIds = unique(presets.flatMap(({ gates }) => gates.map(({ gate }) => gate)));
  return [
    ...row('passed', false, ({ passed }) => passed, true),
    ...row('blocked', false, ({ blocked }) => blocked, true),
    ...gateIds.flatMap((id) =>
      row(`by ${id}`, true, ({ gates }) => gates.find(({ gate }) => gate === id)?.blocked ?? 0),
    ),
    ...row(NO_DESCRIPTION, true, (figures) => figures.blocked_without_description),
    ...row('not evaluated', false, (figures) => figures.not_evaluated),
  ];
}

/** Where the descriptions came from, and how far that bears on the figures. */
export function aboutDescriptions({
  descriptions,
  blocked,
  blocked_without_description: unsure,
  total,
}: Replay): string[] {
  const { github, missing, asked_github: asked, error } = descriptions;
  const rest = blocked - unsure;
  return [
    github > 0 && `${count(github, 'description was', 'descriptions were')} read from GitHub.`,
    error !== null && `Commit messages stand in for the descriptions that GitHub did not give. ${error}`,
    missing > 0 && `Git holds no description for ${count(missing, 'pull request')}.`,
    unsure > 0 &&
      `Of the blocked, ${unsure} lacked only a plan that may have been written there, which leaves ${rest} (${percent(rest, total)}).`,
    missing > 0 && !asked && 'With GITHUB_TOKEN or GH_TOKEN and a remote on GitHub, the real descriptions are read.',
  ].filter((line) => line !== false);
}

/** How often each rule fired, and how often git could not tell. */
export function aboutRules({ changes }: Replay): string[] {
  const all = changes.filter(isJudged).flatMap(({ rules = [] }) => rules);
  return unique(all.map(({ name }) => name)).map((name) => {
    const [fired = 0, unknown = 0] = ['fired', 'unknown'].map(
      (status) => all.filter((rule) => rule.name === name && rule.status === status).length,
    );
    const open = unknown > 0 ? ` For ${count(unknown, 'merge')}, git cannot tell, so it was not applied.` : '';
    return `The rule \`${name}\` fired on ${count(fired, 'merge')}.${open}`;
  });
}

export function advice({ changes, total, preset, blocked, presets }: Replay): string | null {
  const [milder] = presets.filter((other) => other.blocked < blocked);
  if (milder)
    return `With \`preset: ${milder.preset}\` in place of ${preset}, ${milder.blocked} would have been blocked.`;
  const planless = changes.filter(
    (change) =>
      change.outcome === 'blocked' &&
      change.description !== 'missing' &&
      change.blocked_by.some(({ code }) => code === 'no_task'),
  ).length;
  if (planless === 0) return null;
  return (
    `${count(planless, 'merge')} (${percent(planless, total)}) had no plan. To ask less, set \`require_plan: agents\` or ` +
    'raise `max_files` and `max_lines` of `modes.ultra_light`, then replay again.'
  );
}
