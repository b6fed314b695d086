// With no reading of a pull request at all, REST says where its error belongs, since that rate limit is separate.
import type { GitHub } from '../sources/github/client.ts';
import { queueBranches } from '../sources/github/merge-queue.ts';
import { allPages } from '../sources/github/paging.ts';
import type { Bot } from './evaluation.ts';
import type { Destination } from './publishers.ts';
import { namesForError } from './result-name.ts';
import { type PullNotice, type PullTarget, pullTarget, type Target, textOf, trunkIn } from './targets.ts';

export interface Whereabouts {
  destinations: Destination[];
  /** What may show a pass that rests on this pull request's. It never throws. */
  dependants(errors: unknown[]): Promise<Target[]>;
}

async function groupsHolding(github: GitHub, number: number, branch?: string): Promise<Target[]> {
  const isQueued = branch && (await queueBranches(github, branch)).some(({ pull }) => pull === number);
  return isQueued ? [{ kind: 'queue', branch }] : [];
}

/** Only those directly on it: each finds the next, if it cannot be read either. */
async function stackedAbove(github: GitHub, pull?: PullNotice): Promise<Target[]> {
  if (!pull?.stack) return [];
  const above = await allPages<PullNotice>(github, `~/pulls?base=${encodeURIComponent(textOf(pull.head?.ref))}`);
  return above.filter(({ stack }) => stack).flatMap((each) => pullTarget(each.number, each));
}

/** What REST cannot tell either comes from the event. */
export async function whereaboutsOf(bot: Bot, target: PullTarget): Promise<Whereabouts> {
  const github = bot.github.urgently();
  const live = (await github.get<PullNotice>(`~/pulls/${target.number}`).catch(() => null))?.data;
  const [sha, trunk] = [live?.head?.sha ?? target.head, trunkIn(live) ?? target.trunk];
  return {
    destinations: sha ? (await namesForError(github, bot.gates, trunk)).map((name) => ({ name, sha })) : [],
    async dependants(errors: unknown[]): Promise<Target[]> {
      const searches = [groupsHolding(github, target.number, trunk?.branch), stackedAbove(github, live)];
      const found = await Promise.all(searches.map((each) => each.catch((error: unknown) => void errors.push(error))));
      return found.flatMap((targets) => targets ?? []);
    },
  };
}
