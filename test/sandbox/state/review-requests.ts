import { reviewerJson } from '../rest/json/pulls.ts';
import { seesTeams } from '../rest/routes/people.ts';
import { accountNamed } from './accounts.ts';
import { raiseOnPull, record } from './events.ts';
import { type Account, type Caller, invalid, type Pull, type Reviewer, sameName, type World } from './model.ts';

type Named = { reviewers?: string[]; team_reviewers?: string[] };

const MOST_REQUESTS = 15;

/** One name that cannot be asked refuses the whole list. */
function reviewersNamed(
  world: World,
  by: Caller,
  pull: Pull,
  { reviewers = [], team_reviewers = [] }: Named,
): Reviewer[] {
  const people = reviewers.map((login) => {
    const account = accountNamed(world, login);
    if (account === pull.author) throw invalid('Review cannot be requested from pull request author.');
    if (account?.type !== 'User' || account.role === 'none')
      throw invalid('Reviews may only be requested from collaborators.');
    return account;
  });
  const teams = team_reviewers.map((slug) => {
    const team = seesTeams(by) && world.teams.get(slug.toLowerCase());
    if (!team) throw invalid('Could not resolve to a node with the global id of the team.');
    return team;
  });
  return [...people, ...teams];
}

function tell(
  world: World,
  by: Caller,
  pull: Pull,
  event: 'review_requested' | 'review_request_removed',
  reviewer: Reviewer,
) {
  record(world, by, pull, { event, reviewer });
  raiseOnPull(world, by, pull, event, reviewerJson(world, reviewer));
}

/** A request that is pending already stays as it is. */
export function requestReviews(world: World, by: Caller, pull: Pull, named: Named): void {
  const fresh = reviewersNamed(world, by, pull, named).filter((reviewer) => !pull.requested.includes(reviewer));
  if (pull.requested.length + fresh.length > MOST_REQUESTS) throw invalid('Too many reviewers are requested.');
  pull.requested.push(...fresh);
  for (const reviewer of fresh) tell(world, by, pull, 'review_requested', reviewer);
}

export function removeRequests(world: World, by: Caller, pull: Pull, named: Named): void {
  const removed = reviewersNamed(world, by, pull, named).filter((reviewer) => pull.requested.includes(reviewer));
  pull.requested = pull.requested.filter((reviewer) => !removed.includes(reviewer));
  for (const reviewer of removed) tell(world, by, pull, 'review_request_removed', reviewer);
}

/** A review answers the requests to its author and to their teams, and leaves no event for that. */
export function answerRequests(pull: Pull, author: Account): void {
  pull.requested = pull.requested.filter((reviewer) =>
    'slug' in reviewer ? !reviewer.members.some((login) => sameName(login, author.login)) : reviewer !== author,
  );
}
