// Whom an open pull request waits for, and how a merged one got in.
import { botLogin } from '../../core/model/login.ts';
import { maskedText } from '../../report/mask.ts';
import type { ActivityPull } from '../../sources/github/activity.ts';
import { actorOf } from '../../sources/github/pull-state.ts';
import type { MergeKind, PullReference, ReportedMerge, RepositorySetup, WaitingPull, WaitsFor } from './model.ts';
import { type DefaultBranchRule, type LastWord, lastWordOn } from './published.ts';

export interface PullSetting extends DefaultBranchRule {
  setup: RepositorySetup;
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

/** A pass alone says nothing, since a policy that only advises publishes one whatever it finds. */
function waitsFor({ result, isImitated, digest }: LastWord, setup: RepositorySetup): WaitsFor {
  if (!result) return isImitated || setup.results_hidden ? 'unknown' : 'gate';
  return digest?.move ?? (digest && result.passes ? 'merge' : 'unknown');
}

export function waitingPull(pull: ActivityPull, setting: PullSetting): WaitingPull {
  const word = lastWordOn(pull, setting);
  const { result, digest, lack } = word;
  const reference = referenceTo(pull, setting);
  const party = waitsFor(word, setting.setup);
  // A commit's result can be older than its pull request, and a draft waits for nobody.
  const starts = [result?.at ?? pull.updatedAt, pull.createdAt, pull.ready?.nodes[0]?.createdAt ?? ''];
  return {
    ...reference,
    waits_for: party,
    who: party === 'author' ? [reference.author] : party === 'brain' ? requestedOf(pull) : [],
    gates: digest?.gates ?? [],
    since: starts.sort().at(-1) as string,
    headline: result?.headline ?? null,
    no_data: lack,
  };
}

/** A result belongs to a commit, so one that came after the merge may be another pull request's. */
function atMerge(word: LastWord, mergedAt: string): LastWord {
  if ((word.result?.at ?? '') <= mergedAt) return word;
  return { ...word, result: null, digest: word.lack ? null : word.digest };
}

function wasClear({ result, digest }: LastWord): boolean | null {
  if (result && !result.passes) return false;
  return digest ? digest.move === null : null;
}

function kindOf({ digest }: LastWord, clear: boolean | null): MergeKind {
  if (digest?.waivers.some(({ kind }) => kind === 'emergency')) return 'emergency';
  if (clear === false) return 'not_clear';
  if (!digest) return 'unknown';
  return digest.waivers.length + digest.omitted > 0 ? 'waived' : 'clear';
}

export function mergedPull(pull: ActivityPull, setting: PullSetting): ReportedMerge {
  const word = atMerge(lastWordOn(pull, setting), pull.mergedAt as string);
  const { digest } = word;
  const clear = wasClear(word);
  return {
    ...referenceTo(pull, setting),
    kind: kindOf(word, clear),
    merged_at: pull.mergedAt as string,
    merged_by: actorOf(pull.mergedBy).login,
    clear,
    waivers: digest?.countsWaivers
      ? digest.waivers.map(({ kind, target, by, at, reason }) => ({ kind, target, by, at, reason }))
      : null,
    omitted_waivers: digest?.omitted ?? 0,
    no_data: word.lack,
  };
}
