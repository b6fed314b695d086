import { type Branch, branchHelpers, shaOf } from './branches.ts';
import { executeGraphql } from './graphql/execute.ts';
import { dispatch } from './rest/dispatch.ts';
import { checkRunJson } from './rest/json/results.ts';
import type { Reply } from './rest/route.ts';
import { demand } from './state/accounts.ts';
import { raise } from './state/events.ts';
import { issueNumbered, type NewIssue, removeIssue, threadNumbered } from './state/issues.ts';
import { checkMergeable } from './state/merging.ts';
import { type Caller, DEFAULT_BRANCH, found, type World } from './state/model.ts';
import { type NewPull, type PullEdit, pullNumbered, setDraft } from './state/pulls.ts';
import { dequeue, enqueue } from './state/queue.ts';
import { fullName } from './state/refs.ts';
import { latestResults } from './state/results.ts';
import { eraseVersion } from './state/threads.ts';

type ReviewState = 'APPROVE' | 'REQUEST_CHANGES' | 'COMMENT';

const RUNNING = ['queued', 'in_progress'];

/** A team is written as `@acme/slug`. */
const reviewersOf = (names: string[]) => ({
  reviewers: names.filter((name) => !name.includes('/')),
  team_reviewers: names.flatMap((name) => name.split('/').slice(1)),
});

/** One account's hands. They use the REST routes, but pass by the request log and the faults. */
export function userHelpers(world: World, by: Caller) {
  /** `~` stands for the repository. Gives the reply whatever its status. */
  async function request(method: string, path: string, body?: unknown): Promise<Reply> {
    const url = new URL(world.url + path.replace(/^~/, `/repos/${fullName(world.repo)}`));
    return dispatch(world, { by, method, url, body: body === undefined ? body : JSON.parse(JSON.stringify(body)) });
  }

  async function must(method: string, path: string, body?: unknown): Promise<any> {
    const reply = await request(method, path, body);
    if (reply.status >= 300)
      throw new Error(`${method} ${path} as ${by.account.login}: ${reply.status} ${reply.body.message}`);
    return reply.body;
  }

  const edit = (number: number, changes: PullEdit) =>
    must('PATCH', `~/${world.threads[number - 1]?.kind === 'issue' ? 'issues' : 'pulls'}/${number}`, changes);

  return {
    ...branchHelpers(world, by),
    login: by.account.login,
    token: by.token,
    request,
    graphql: async (query: string, variables?: object) => executeGraphql(world, by, { query, variables }).body,
    /** Gives the pull request's number. */
    open: async (head: string, fields: Partial<NewPull> = {}): Promise<number> =>
      (await must('POST', '~/pulls', { title: `Change ${head}`, base: DEFAULT_BRANCH, head, ...fields })).number,
    /** Gives the issue's number. */
    openIssue: async (fields: Partial<NewIssue> = {}): Promise<number> =>
      (await must('POST', '~/issues', { title: 'An issue', ...fields })).number,
    async deleteIssue(number: number): Promise<void> {
      const query = 'mutation($id: ID!) { deleteIssue(input: { issueId: $id }) { clientMutationId } }';
      const variables = { id: `I_${issueNumbered(world, number).id}` };
      const [error] = executeGraphql(world, by, { query, variables }).body.errors ?? [];
      if (error) throw new Error(`deleteIssue as ${by.account.login}: ${error.message}`);
    },
    async transferIssue(number: number): Promise<void> {
      demand(by, 'issues:write', 'write');
      removeIssue(world, by, issueNumbered(world, number), 'transferred');
    },
    /** Erases the text of an earlier version of a description or issue. Version 0 is the original. */
    async eraseVersion(number: number, version = 0): Promise<void> {
      const thread = threadNumbered(world, number);
      demand(by, 'issues|pull_requests:write', thread.author === by.account ? 'none' : 'write');
      eraseVersion(world, by, thread, version);
    },
    edit,
    close: (pull: number) => edit(pull, { state: 'closed' }),
    reopen: (pull: number) => edit(pull, { state: 'open' }),
    setDraft: async (pull: number, draft: boolean) => setDraft(world, by, pullNumbered(world, pull), draft),
    label: (pull: number, ...labels: string[]) => must('POST', `~/issues/${pull}/labels`, { labels }),
    unlabel: (pull: number, label: string) => must('DELETE', `~/issues/${pull}/labels/${encodeURIComponent(label)}`),
    /** Gives the comment's id. */
    comment: async (pull: number, body: string): Promise<number> =>
      (await must('POST', `~/issues/${pull}/comments`, { body })).id,
    editComment: (id: number, body: string) => must('PATCH', `~/issues/comments/${id}`, { body }),
    deleteComment: (id: number) => must('DELETE', `~/issues/comments/${id}`),
    /** Gives the review's id. */
    async review(
      pull: number,
      event: ReviewState = 'APPROVE',
      fields: { body?: string; commit_id?: string } = {},
    ): Promise<number> {
      const body = event === 'APPROVE' ? undefined : 'See my notes.';
      return (await must('POST', `~/pulls/${pull}/reviews`, { event, body, ...fields })).id;
    },
    /** Gives the id of a review that stays pending until `submitReview`. */
    startReview: async (pull: number, body: string): Promise<number> =>
      (await must('POST', `~/pulls/${pull}/reviews`, { body })).id,
    submitReview: (pull: number, review: number, event: ReviewState) =>
      must('POST', `~/pulls/${pull}/reviews/${review}/events`, { event }),
    editReview: (pull: number, review: number, body: string) =>
      must('PUT', `~/pulls/${pull}/reviews/${review}`, { body }),
    dismiss: (pull: number, review: number, message = 'No longer applies.') =>
      must('PUT', `~/pulls/${pull}/reviews/${review}/dismissals`, { message }),
    requestReview: (pull: number, ...names: string[]) =>
      must('POST', `~/pulls/${pull}/requested_reviewers`, reviewersOf(names)),
    removeRequest: (pull: number, ...names: string[]) =>
      must('DELETE', `~/pulls/${pull}/requested_reviewers`, reviewersOf(names)),
    updateBranch: (pull: number) => must('PUT', `~/pulls/${pull}/update-branch`),
    /** Gives the reply, since a refusal is often what a test looks for. */
    merge: (pull: number, fields: { merge_method?: 'merge' | 'squash' | 'rebase'; sha?: string } = {}) =>
      request('PUT', `~/pulls/${pull}/merge`, fields),
    status: (target: Branch, context: string, state = 'success', fields: object = {}) =>
      must('POST', `~/statuses/${shaOf(world, target)}`, { context, state, ...fields }),
    /** `state` is a conclusion, `queued` or `in_progress`. Only an app may do this. */
    check: (target: Branch, name: string, state = 'success', fields: object = {}) =>
      must('POST', '~/check-runs', {
        name,
        head_sha: shaOf(world, target),
        ...fields,
        ...(RUNNING.includes(state) ? { status: state } : { status: 'completed', conclusion: state }),
      }),
    /** Gives the commit a suite of this app's that stays queued. */
    idleSuite: (target: Branch) => must('POST', '~/check-suites', { head_sha: shaOf(world, target) }),
    /** Presses a button on a workflow run's page. */
    press: ({ id }: { id: number }, button: 'approve' | 'cancel' | 'rerun' | 'rerun-failed-jobs') =>
      must('POST', `~/actions/runs/${id}/${button}`),
    /** Presses a check run's re-run link, or its button with this identifier. */
    async rerun(target: Branch, name = 'warrant', identifier?: string): Promise<void> {
      const run = found(latestResults(world, shaOf(world, target)).checkRuns.findLast((other) => other.name === name));
      if (identifier)
        found(
          run.actions.find((button) => button.identifier === identifier),
          `${name} has no button "${identifier}"`,
        );
      const pressed = identifier
        ? { action: 'requested_action', requested_action: { identifier } }
        : { action: 'rerequested' };
      raise(world, by, 'check_run', { ...pressed, check_run: checkRunJson(world, run) });
    },
    /** Gives the group's commit. `force` queues a pull request whose required results do not pass. */
    async enqueue(number: number, { force = false } = {}): Promise<string> {
      const pull = pullNumbered(world, number);
      demand(by, 'contents:write', 'write');
      if (!force) checkMergeable(world, pull);
      return enqueue(world, by, pull).headSha;
    },
    dequeue: async (pull: number) => dequeue(world, by, pullNumbered(world, pull)),
  };
}

export type User = ReturnType<typeof userHelpers>;
