import { demand } from '../../state/accounts.ts';
import { raise, record } from '../../state/events.ts';
import { type Comment, found, invalid, iso, type Reaction, type World } from '../../state/model.ts';
import { checkBodyLength, rewrite } from '../../state/threads.ts';
import { commentJson, issueJson } from '../json/pulls.ts';
import { userJson } from '../json/repos.ts';
import { type Call, created, noContent, ok, paged, type Routes } from '../route.ts';
import { permissionFor, readThread } from './issues.ts';

function readComment({ world, by, params }: Call): Comment {
  demand(by, 'issues|pull_requests:read');
  const comment = found(world.comments.get(Number(params.comment_id)));
  demand(by, permissionFor(comment.thread, 'read'));
  return comment;
}

/** Its author may change a comment, and so may any writer. */
function changeableComment(call: Call): Comment {
  const comment = readComment(call);
  demand(call.by, permissionFor(comment.thread, 'write'), comment.author === call.by.account ? 'none' : 'write');
  return comment;
}

function checkedBody({ body }: Call): string {
  if (!body.body?.trim()) throw invalid('Body cannot be blank');
  checkBodyLength(body.body);
  return body.body;
}

function raiseOnComment({ world, by }: Call, comment: Comment, action: string, changes?: object): void {
  raise(world, by, 'issue_comment', {
    action,
    changes,
    issue: issueJson(world, comment.thread),
    comment: commentJson(world, comment),
  });
}

const reactionJson = (world: World, { id, by, content, at }: Reaction) => ({
  id,
  node_id: `RE_${id}`,
  content,
  user: userJson(world, by),
  created_at: iso(at),
});

export const commentRoutes: Routes = {
  'GET ~/issues/{issue_number}/comments': (call) => {
    const since = Date.parse(call.query.since ?? 0) / 1000;
    const comments = readThread(call).comments.filter(
      (c) => !call.query.since || (c.edits.at(-1)?.at ?? c.createdAt) >= since,
    );
    return paged(call, comments, (comment) => commentJson(call.world, comment));
  },
  'POST ~/issues/{issue_number}/comments': (call) => {
    const { world, by } = call;
    const thread = readThread(call);
    demand(by, permissionFor(thread, 'write'));
    const writing = {
      id: world.nextId(),
      author: by.account,
      body: checkedBody(call),
      createdAt: world.now(),
      edits: [],
    };
    const comment = { ...writing, thread, app: by.app, reactions: [] };
    thread.comments.push(comment);
    world.comments.set(comment.id, comment);
    record(world, by, thread, { event: 'commented', comment });
    raiseOnComment(call, comment, 'created');
    return created(commentJson(world, comment));
  },
  'GET ~/issues/comments/{comment_id}': (call) => ok(commentJson(call.world, readComment(call))),
  'PATCH ~/issues/comments/{comment_id}': (call) => {
    const comment = changeableComment(call);
    const [from, to] = [comment.body, checkedBody(call)];
    if (from !== to) {
      rewrite(call.world, call.by, comment, to);
      raiseOnComment(call, comment, 'edited', { body: { from } });
    }
    return ok(commentJson(call.world, comment));
  },
  'DELETE ~/issues/comments/{comment_id}': (call) => {
    const { world, by } = call;
    const comment = changeableComment(call);
    const { thread, author } = comment;
    world.comments.delete(comment.id);
    thread.comments = thread.comments.filter((other) => other !== comment);
    thread.timeline = thread.timeline.filter((item) => item.event !== 'commented' || item.comment !== comment);
    // Deleting one's own comment leaves no trace.
    if (author !== by.account) record(world, by, thread, { event: 'comment_deleted', author });
    raiseOnComment(call, comment, 'deleted');
    return noContent;
  },
  'GET ~/issues/comments/{comment_id}/reactions': (call) => {
    const reactions = readComment(call).reactions.filter(({ content }) => content === (call.query.content ?? content));
    return paged(call, reactions, (reaction) => reactionJson(call.world, reaction));
  },
  'POST ~/issues/comments/{comment_id}/reactions': (call) => {
    const { world, by, body } = call;
    const { reactions, thread } = readComment(call);
    demand(by, permissionFor(thread, 'write'));
    const existing = reactions.find((reaction) => reaction.by === by.account && reaction.content === body.content);
    if (existing) return ok(reactionJson(world, existing));
    const reaction = { id: world.nextId(), by: by.account, content: body.content, at: world.now() };
    reactions.push(reaction);
    return created(reactionJson(world, reaction));
  },
  'DELETE ~/issues/comments/{comment_id}/reactions/{reaction_id}': (call) => {
    const { reactions, thread } = readComment(call);
    demand(call.by, permissionFor(thread, 'write'));
    const reaction = found(
      reactions.find(({ id, by }) => id === Number(call.params.reaction_id) && by === call.by.account),
    );
    reactions.splice(reactions.indexOf(reaction), 1);
    return noContent;
  },
};
