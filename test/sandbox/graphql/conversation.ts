import { association, threadUrl } from '../rest/json/pulls.ts';
import { seesTeams } from '../rest/routes/people.ts';
import {
  type Comment,
  type Edit,
  iso,
  type Label,
  ORG,
  type Pull,
  type Reaction,
  type Review,
  type Reviewer,
  type Thread,
  type TimelineItem,
  type Writing,
} from '../state/model.ts';
import { reviewedSha } from '../state/pulls.ts';
import { commitNode } from './git.ts';
import { actorNode, connection, gitHubError, identifiers, type Node, type Scope } from './parts.ts';

export const REACTIONS: Record<string, string> = {
  THUMBS_UP: '+1',
  THUMBS_DOWN: '-1',
  LAUGH: 'laugh',
  HOORAY: 'hooray',
  CONFUSED: 'confused',
  HEART: 'heart',
  ROCKET: 'rocket',
  EYES: 'eyes',
};

export const labelNode = ({ id, name, color, description }: Label): Node => ({
  __typename: 'Label',
  id: `LA_${id}`,
  name,
  color,
  description,
});

/** The fields that an issue, a pull request and a comment share. */
export function writingFields(scope: Scope, { author, body, createdAt, edits }: Writing): Node {
  const last = edits.at(-1);
  const editNode = ({ at, by, body: text, erased }: Edit) => ({
    editedAt: iso(at),
    createdAt: iso(at),
    updatedAt: iso(at),
    diff: erased ? scope.world.quirks.erasedText : text,
    editor: actorNode(scope, by),
    deletedAt: erased ? iso(erased.at) : null,
    deletedBy: actorNode(scope, erased?.by),
  });
  return {
    body,
    author: actorNode(scope, author),
    authorAssociation: association(author),
    createdAt: iso(createdAt),
    lastEditedAt: last ? iso(last.at) : null,
    editor: actorNode(scope, last?.by),
    includesCreatedEdit: Boolean(last),
    updatedAt: iso(last?.at ?? createdAt),
    viewerDidAuthor: author === scope.by.account,
    createdViaEmail: false,
    userContentEdits: (args: any) => connection(args, edits.toReversed(), editNode),
  };
}

function reactionGroups(scope: Scope, reactions: Reaction[]): Node[] {
  const group = ([content, restName]: [string, string]) => {
    const reactors = reactions.filter((reaction) => reaction.content === restName).map(({ by }) => by);
    const viewerHasReacted = reactors.includes(scope.by.account);
    return {
      content,
      viewerHasReacted,
      reactors: (args: any) => connection(args, reactors, (by) => actorNode(scope, by)),
    };
  };
  return Object.entries(REACTIONS).map(group);
}

export function commentNode(scope: Scope, comment: Comment): Node {
  return {
    __typename: 'IssueComment',
    ...identifiers('IC', comment.id),
    ...writingFields(scope, comment),
    isMinimized: false,
    url: `${threadUrl(scope.world, comment.thread)}#issuecomment-${comment.id}`,
    reactionGroups: () => reactionGroups(scope, comment.reactions),
  };
}

export function reviewNode(scope: Scope, pull: Pull, review: Review): Node {
  const sha = reviewedSha(scope.world, pull, review.sha);
  return {
    __typename: 'PullRequestReview',
    ...identifiers('PRR', review.id),
    state: review.state,
    submittedAt: review.state === 'PENDING' ? null : iso(review.at),
    ...writingFields(scope, review),
    reactionGroups: () => reactionGroups(scope, review.reactions),
    url: `${threadUrl(scope.world, pull)}#pullrequestreview-${review.id}`,
    commit: () => sha && commitNode(scope, sha),
  };
}

export function reviewerNode(scope: Scope, reviewer: Reviewer): Node | null {
  if (!('slug' in reviewer)) return actorNode(scope, reviewer);
  if (!seesTeams(scope.by)) throw gitHubError('FORBIDDEN', 'Resource not accessible by integration');
  const { id, slug } = reviewer;
  return { __typename: 'Team', id: `T_${id}`, slug, name: slug, combinedSlug: `${ORG}/${slug}` };
}

const TYPE_NAMES: Partial<Record<TimelineItem['event'], string>> = {
  commented: 'ISSUE_COMMENT',
  reviewed: 'PULL_REQUEST_REVIEW',
  renamed: 'RENAMED_TITLE_EVENT',
};

export const itemType = ({ event }: TimelineItem) => TYPE_NAMES[event] ?? `${event.toUpperCase()}_EVENT`;

export function timelineNode(scope: Scope, thread: Thread, item: TimelineItem): Node {
  if (item.event === 'commented') return commentNode(scope, item.comment);
  if (item.event === 'reviewed') return reviewNode(scope, thread as Pull, item.review);
  const words = itemType(item).split('_');
  return {
    __typename: words.map((word) => word.charAt(0) + word.slice(1).toLowerCase()).join(''),
    ...identifiers('E', item.id),
    createdAt: iso(item.at),
    actor: actorNode(scope, item.by),
    ...eventFields(scope, thread, item),
  };
}

function eventFields(scope: Scope, thread: Thread, item: TimelineItem): Node {
  switch (item.event) {
    case 'labeled':
    case 'unlabeled':
      return { label: labelNode(item.label) };
    case 'renamed':
      return { previousTitle: item.from, currentTitle: item.to };
    case 'base_ref_changed':
      return { previousRefName: item.from, currentRefName: item.to };
    case 'automatic_base_change_succeeded':
      return { oldBase: item.from, newBase: item.to };
    case 'base_ref_force_pushed':
    case 'head_ref_force_pushed':
      return { beforeCommit: commitNode(scope, item.from), afterCommit: commitNode(scope, item.to) };
    case 'review_dismissed':
      return {
        review: reviewNode(scope, thread as Pull, item.review),
        previousReviewState: item.previous,
        dismissalMessage: item.message,
      };
    case 'review_requested':
    case 'review_request_removed':
      return { requestedReviewer: () => reviewerNode(scope, item.reviewer) };
    case 'comment_deleted':
      return { deletedCommentAuthor: actorNode(scope, item.author) };
    default:
      return {};
  }
}
