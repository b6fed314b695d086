// Who has been asked to review. The timeline keeps a request after it is answered or removed.
import { isBotLogin, loginKey } from '../../core/model/login.ts';
import { isTeam } from '../../core/model/owners.ts';
import { type Actor, type ReviewRequest, toSeconds } from '../../core/model/pull.ts';
import type { TimelineItem } from './events.ts';

export function reviewRequestsIn(timeline: TimelineItem[], repository: string): ReviewRequest[] {
  const [organization] = repository.split('/');
  const latest = new Map<string, ReviewRequest>();
  for (const { event, user, requested_reviewer: person, requested_team: team, created_at: time = '' } of timeline) {
    const name = person?.login ?? (team && `@${organization}/${team.slug}`);
    if (name && (event === 'review_requested' || event === 'review_request_removed'))
      latest.set(loginKey(name), { name, at: toSeconds(time), pending: event === 'review_requested' });
    const answered = event === 'reviewed' && user && latest.get(loginKey(user.login));
    if (answered) answered.pending = false;
  }
  return [...latest.values()];
}

export function peopleAsked(requests: ReviewRequest[] = []): Actor[] {
  return requests.flatMap(({ name }) => (isTeam(name) ? [] : { login: name, bot: isBotLogin(name) }));
}
