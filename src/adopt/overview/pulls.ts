// Whom an open pull request waits for, and how a merged one got in.
import { botLogin } from '../../core/model/login.ts';
import { maskedText } from '../../report/mask.ts';
import type { ActivityPull } from '../../sources/github/activity.ts';
import { actorOf } from '../../sources/github/pull-state.ts';
import type { MergedPull, MergeKind, PullReference, RepositorySetup, WaitingPull, WaitsFor } from './model.ts';
import { type LastWord, lastWordOn } from './published.ts';

export interface PullSetting {
  setup: RepositorySetup;
  defaultBranch: string;
  bannedWords: string[];
}

const UNNAMED_TEAM = 'a team';

function referenceTo({ number, title, url, author }: ActivityPull, setting: PullSetting): PullReference {
  const { repository } = setting.setup;
  return { repository, number, title: maskedText(title, setting.bannedWords), url, author: actorOf(author).login };
}

function requestedOf({ reviewRequests }: ActivityPull): string[] {
  return (reviewRequests?.nodes ?? []).map((node) => {
    const { __typename: type, login, combinedSlug } = node?.requestedReviewer ?? {};
    if (login) return type === 'Bot' ? botLogin(login) : login;
    return combinedSlug ? `@${combinedSlug}` : UNNAMED_TEAM;
  });
}

/** A policy that only advises publishes a pass whatever it finds. */
function waitsFor({ result, data }: LastWord, setup: RepositorySetup): WaitsFor {
  if (!result && !setup.results_hidden) return 'gate';
  if (data?.move) return data.move;
  return result?.passes && (data || setup.enforcement === 'block') ? 'merge' : 'unknown';
}

export function waitingPull(pull: ActivityPull, setting: PullSetting): WaitingPull {
  const word = lastWordOn(pull, setting.defaultBranch);
  const { result, data, lack } = word;
  const reference = referenceTo(pull, setting);
  const party = waitsFor(word, setting.setup);
  const said = party === 'gate' ? null : (result?.at ?? data?.at);
  // A commit's result can be older than its pull request, and a draft waits for nobody.
  const starts = [said ?? pull.updatedAt, pull.createdAt, pull.ready?.nodes[0]?.createdAt ?? ''];
  return {
    ...reference,
    waits_for: party,
    who: party === 'author' ? [reference.author] : party === 'brain' ? requestedOf(pull) : [],
    gates: party === data?.move ? data.gates : [],
    since: starts.sort().at(-1) as string,
    headline: result?.headline ?? null,
    no_data: lack,
  };
}

function wasClear({ result, data }: LastWord): boolean | null {
  if (result && !result.passes) return false;
  return data ? data.move === null : null;
}

function kindOf({ data }: LastWord, clear: boolean | null): MergeKind {
  if (data?.waivers.some(({ kind }) => kind === 'emergency')) return 'emergency';
  if (clear === false) return 'not_clear';
  if (!data) return 'unknown';
  return data.waivers.length + data.omitted > 0 ? 'waived' : 'clear';
}

export function mergedPull(pull: ActivityPull, setting: PullSetting): MergedPull {
  const word = lastWordOn(pull, setting.defaultBranch);
  const clear = wasClear(word);
  return {
    ...referenceTo(pull, setting),
    kind: kindOf(word, clear),
    merged_at: pull.mergedAt as string,
    merged_by: actorOf(pull.mergedBy).login,
    clear,
    waivers: word.data?.waivers.map(({ kind, target, by, at, reason }) => ({ kind, target, by, at, reason })) ?? null,
    omitted_waivers: word.data?.omitted ?? 0,
    no_data: word.lack,
  };
}
