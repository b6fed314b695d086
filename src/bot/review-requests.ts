import { reviewersToAsk } from '../core/approvals/reviewers.ts';
import { isTeam } from '../core/model/owners.ts';
import { toSeconds } from '../core/model/pull.ts';
import type { Verdict } from '../core/model/verdict.ts';
import { sameName } from '../core/text/words.ts';
import { movesOf } from '../report/verdict/asks.ts';
import type { GitHub } from '../sources/github/client.ts';
import { onRefusal } from '../sources/github/errors.ts';
import type { Bot, JudgedPull } from './evaluation.ts';

// After a refusal, somebody else is tried in that reviewer's place.
const MOST_ROUNDS = 3;

function awaitsReviewers(verdict: Verdict): boolean {
  return movesOf(verdict)[0]?.party === 'Brain' && !verdict.obstructions.some(({ code }) => code === 'on_hold');
}

/** One request for each, since GitHub refuses a whole list for one name in it. Asking again while it is pending does nothing. */
async function ask(github: GitHub, number: number, name: string): Promise<boolean> {
  const [organization = '', slug] = name.slice(1).split('/');
  // The request takes the slug alone, so it would reach our own team of that name.
  if (isTeam(name) && !sameName(organization, github.repository.split('/')[0] ?? '')) return false;
  const body = isTeam(name) ? { team_reviewers: [slug] } : { reviewers: [name] };
  return github
    .send('POST', `~/pulls/${number}/requested_reviewers`, body)
    .then(() => true, onRefusal([403, 404, 422], false));
}

/** Asks for the reviews that the change lacks, once it is the Brain's move. Nothing here alters the verdict. */
export async function requestReviews(
  { github }: Bot,
  { state, snapshot, verdict, authority }: JudgedPull,
): Promise<void> {
  if (!snapshot.policy.request_reviews || !authority || state.isDraft || !awaitsReviewers(verdict)) return;
  let reviewRequests = snapshot.pull.reviewRequests ?? [];
  const refused: string[] = [];
  for (let round = 0; round < MOST_ROUNDS; round += 1) {
    const facts = { ...snapshot, pull: { ...snapshot.pull, reviewRequests } };
    const names = reviewersToAsk({ snapshot: facts, authority, verdict }, refused);
    const accepted = await Promise.all(names.map((name) => ask(github, state.number, name)));
    if (!accepted.includes(false)) return;
    refused.push(...names.filter((_, index) => !accepted[index]));
    const made = names.filter((_, index) => accepted[index]);
    reviewRequests = [...reviewRequests, ...made.map((name) => ({ name, at: toSeconds(snapshot.now), pending: true }))];
  }
}
