import { count, listOf } from '../../core/text/words.ts';
import type { Replay, ReplayedChange } from './summary.ts';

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

export function subtitle({ changes, policy }: Replay): string {
  const dates = changes.flatMap(({ date }) => date || []).sort();
  return `${dates.length > 0 ? `${dates[0]} to ${dates.at(-1)}, judged` : 'Judged'} by ${policy}.`;
}

export function titleOf({ title, pull_request: number }: ReplayedChange): string {
  return number === null || title.includes(`#${number}`) ? title : `${title} (#${number})`;
}

export function notJudged({ not_judged: gates }: Replay): string {
  return `${listOf(gates, gates.length)} need GitHub's records, as do waivers and overrides.`;
}

export function advice({ changes, total }: Replay): string | null {
  const planless = changes.filter(
    (change) => change.outcome === 'blocked' && change.blocked_by.some(({ code }) => code === 'no_task'),
  ).length;
  if (planless === 0) return null;
  return (
    `${count(planless, 'merge')} (${percent(planless, total)}) had no task. To ask less, set \`require_plan: agents\` or ` +
    'raise `max_files` and `max_lines` of `modes.ultra_light`, then replay again.'
  );
}
