import { threadUrl } from '../rest/json/pulls.ts';
import { type Issue, iso, type Thread } from '../state/model.ts';
import { commentNode, itemType, labelNode, timelineNode, writingFields } from './conversation.ts';
import { connection, identifiers, type Node, permit, type Scope } from './parts.ts';
import { repositoryNode } from './repository.ts';

/** The fields that an issue and a pull request share. */
export function threadFields(scope: Scope, thread: Thread): Node {
  return {
    ...writingFields(scope, thread),
    number: thread.number,
    title: thread.title,
    url: threadUrl(scope.world, thread),
    updatedAt: iso(thread.updatedAt),
    closed: thread.state === 'closed',
    closedAt: thread.closedAt ? iso(thread.closedAt) : null,
    repository: () => repositoryNode(scope, scope.world.repo),
    labels: (args: any) => connection(args, thread.labels, labelNode),
    assignees: (args: any) => connection(args, [], () => null),
    comments: (args: any) => connection(args, thread.comments, (comment) => commentNode(scope, comment)),
    timelineItems: (args: any) => {
      const items = thread.timeline
        .filter((item) => !args.itemTypes || args.itemTypes.includes(itemType(item)))
        .filter((item) => !args.since || item.at * 1000 >= Date.parse(args.since));
      // As on GitHub, `totalCount` pays no heed to the filters.
      const counts = { totalCount: thread.timeline.length, filteredCount: items.length };
      return { ...connection(args, items, (item) => timelineNode(scope, thread, item)), ...counts };
    },
  };
}

export function issueNode(scope: Scope, issue: Issue): Node {
  permit(scope, 'issues');
  return {
    __typename: 'Issue',
    ...identifiers('I', issue.id),
    ...threadFields(scope, issue),
    state: issue.state.toUpperCase(),
    stateReason: issue.stateReason?.toUpperCase() ?? null,
  };
}
