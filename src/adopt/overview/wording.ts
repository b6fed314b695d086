// The sentences that the terminal and the page share. They are plain text, and may quote untrusted text.
import { POLICY_PATH } from '../../core/model/policy.ts';
import { toMinuteText, toSeconds } from '../../core/model/pull.ts';
import { groupedBy } from '../../core/text/grouped.ts';
import { count, listOf } from '../../core/text/words.ts';
import type { ReportedWaiver } from '../../generated/report-data.ts';
import { ACTIONS_APP_ID } from '../setup/settings.ts';
import type {
  GateStanding,
  MergeKind,
  Overview,
  PullReference,
  ReportedMerge,
  RepositorySetup,
  WaitingPull,
  WaitsFor,
} from './model.ts';

// Each table is in the order that it is shown in.
export const STANDINGS: Record<GateStanding, string> = {
  enforced: 'Enforced',
  unconfirmed: 'Not confirmed',
  advisory: 'Advises only',
  not_required: 'Not required',
  policy_error: 'Policy error',
  not_set_up: 'Not set up',
};

export const PARTIES: Record<WaitsFor, string> = {
  brain: 'Waiting for a Brain',
  author: 'Waiting for the author',
  checks: 'Waiting for checks',
  gate: 'No result yet',
  merge: 'Clear to merge',
  unknown: 'Not known',
};

export const MERGE_KINDS: Record<MergeKind, string> = {
  emergency: 'In an emergency',
  not_clear: 'Without being clear',
  waived: 'With a waiver',
  unknown: 'Waivers not known',
  clear: 'Clear, no waiver',
};

export const BASIS =
  'Nothing was judged again. This is what the gate last published, in the repositories that the token can see. ' +
  'A report that somebody else wrote or edited is not used, but a workflow can imitate the Action.';

const NOBODY_ASKED = 'nobody asked';

export interface LabelledGroup<Key, Item> {
  key: Key;
  label: string;
  items: Item[];
}

/** In the order of `labels`, without the empty ones. */
export function groups<Key extends string, Item>(
  labels: Record<Key, string>,
  items: Item[],
  keyOf: (item: Item) => Key,
): LabelledGroup<Key, Item>[] {
  const byKey = groupedBy(items, keyOf);
  return (Object.keys(labels) as Key[]).flatMap((key) => {
    const found = byKey.get(key);
    return found ? { key, label: labels[key], items: found } : [];
  });
}

/** The reviewers whom pull requests wait for, the most awaited first. Each list starts with its longest wait. */
export function byReviewer({ waiting }: Overview): [string, WaitingPull[]][] {
  const asks = waiting
    .filter(({ waits_for: party }) => party === 'brain')
    .flatMap((pull) => [...new Set(pull.who.length > 0 ? pull.who : [NOBODY_ASKED])].map((name) => ({ name, pull })));
  return [...groupedBy(asks, ({ name }) => name)]
    .map(([name, each]): [string, WaitingPull[]] => [name, each.map(({ pull }) => pull)])
    .sort(([, a], [, b]) => b.length - a.length);
}

export function secondsWaited({ since }: WaitingPull, { at }: Overview): number {
  return Math.max(0, toSeconds(at) - toSeconds(since));
}

export function waited(pull: WaitingPull, overview: Overview): string {
  const minutes = Math.floor(secondsWaited(pull, overview) / 60);
  if (minutes < 60) return `${minutes} min`;
  return minutes < 48 * 60 ? count(Math.floor(minutes / 60), 'hour') : `${Math.floor(minutes / 1440)} days`;
}

export function shortName(repository: string): string {
  return repository.slice(repository.indexOf('/') + 1);
}

export function pullName({ repository, number }: PullReference): string {
  return `${shortName(repository)}#${number}`;
}

export function headline({ owner, repositories, unread, archived }: Overview): string {
  const total = repositories.length;
  if (total === 0 && unread.length > 0) return `No repository of ${owner} could be read.`;
  if (total === 0) return `${owner} has no ${archived.length > 0 ? 'active ' : ''}repository that this token can see.`;
  const enforcing = repositories.filter(({ standing }) => standing === 'enforced').length;
  const unconfirmed = repositories.filter(({ standing }) => standing === 'unconfirmed').length;
  const doubt = unconfirmed > 0 ? ` For ${unconfirmed}, it could not be confirmed.` : '';
  const of = `${count(total, 'repository', 'repositories')}${unread.length > 0 ? ' that could be read' : ''}`;
  return `${enforcing} of ${of} ${enforcing === 1 ? 'enforces' : 'enforce'} the gate.${doubt}`;
}

/** What keeps the overview from being whole. */
export function gaps({ unread, repositories }: Overview): string[] {
  const hidden = repositories.filter(({ results_hidden: isHidden }) => isHidden).map(({ repository }) => repository);
  return [
    ...unread.map(({ repository, cause }) => `${repository} could not be read. ${cause}`),
    ...hidden.map((name) => `${name} hides results from this token. Give it read access to statuses and checks.`),
  ];
}

export function archivedNote({ archived }: Overview): string[] {
  if (archived.length === 0) return [];
  return [`Archived, and not read: ${listOf(archived.map(shortName), 10)}.`];
}

export function aboutOpen({ repositories, waiting }: Overview): string {
  const sum = (amountOf: (setup: RepositorySetup) => number): number =>
    repositories.reduce((total, setup) => total + amountOf(setup), 0);
  const [drafts, ungated] = [
    sum((setup) => setup.drafts ?? 0),
    sum((setup) => (setup.drafts === null ? setup.open : 0)),
  ];
  const left = [
    ...(drafts > 0 ? [count(drafts, 'draft')] : []),
    ...(ungated > 0 ? [`${ungated} where the gate is not set up`] : []),
  ];
  const listed =
    waiting.length > 0
      ? `${count(waiting.length, 'pull request is', 'pull requests are')} open`
      : 'No pull request is open';
  return `${listed}${left.length > 0 ? `, besides ${listOf(left)}` : ''}.`;
}

export function mergedTitle({ days }: Overview): string {
  return `Merged in the last ${days === 1 ? 'day' : `${days} days`}`;
}

export function aboutMerged({ merged, merged_since: since }: Overview): string {
  const amount = merged.length > 0 ? count(merged.length, 'pull request') : 'None';
  return `${amount} since ${toMinuteText(since)}, where the gate is set up.`;
}

export const SETUP_COLUMNS = ['Policy', 'Required check', 'Runs as'];

/** One cell for each of `SETUP_COLUMNS`. */
export function setupCells(setup: RepositorySetup): string[] {
  const { policy, parents, policy_error: error, required, pinned_to: pin, publisher } = setup;
  const parent = error ? undefined : parents.at(-1)?.replace(`:${POLICY_PATH}`, '');
  const source = pin === null ? 'from anyone' : `pinned to ${pin === ACTIONS_APP_ID ? 'Actions' : `App ${pin}`}`;
  return [
    policy ? (parent ? `extends ${parent}` : 'its own') : (parent ?? 'none'),
    required ? `yes, ${source}` : 'no',
    publisher ? { action: 'Action', app: 'App' }[publisher] : 'not seen',
  ];
}

export function awaited({ waits_for: party, who, gates, headline: said, no_data: lack, author }: WaitingPull): string {
  if (party === 'unknown') return [said, lack && `(${lack})`].filter(Boolean).join(' ');
  if (party === 'checks' || gates.length === 0) return `by ${author}`;
  return `${listOf(who, 5) || NOBODY_ASKED} (${gates.join(', ')})`;
}

function waiverLine({ kind, target, by, reason }: ReportedWaiver): string {
  const did = { waive: `waived ${target}`, mode: `set the mode to ${target}`, emergency: 'declared an emergency' };
  return `${by} ${did[kind]}: ${reason}`;
}

export function exceptions({
  waivers,
  omitted_waivers: omitted,
  clear,
  merged_by: by,
  no_data: lack,
}: ReportedMerge): string[] {
  const unlisted = count(omitted, 'waiver or emergency', 'waivers or emergencies');
  return [
    ...(clear === false ? [`${by} merged it although the gate had not cleared it.`] : []),
    ...(waivers?.map(waiverLine) ?? [`Its waivers are not known: ${lack}.`]),
    ...(omitted > 0 ? [`${unlisted} that only the pull request shows${lack ? ` (${lack})` : ''}.`] : []),
  ];
}
