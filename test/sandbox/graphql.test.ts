import { expect, test } from 'vitest';
import { http, withPull } from './fixtures/steps.ts';
import type { Sandbox } from './index.ts';

const query = async (github: Sandbox, fields: string) =>
  (
    await http(github, 'actions', 'POST /api/graphql', {
      query: `{ repository(owner: "acme", name: "demo") { ${fields} } }`,
    })
  ).body;

test('a pull request shows its edits, comments, reviews and timeline', async () => {
  const { github, owner, agent, pull, head } = await withPull();
  const own = await github.as('actions').comment(pull, 'Report');
  await github.as('actions').request('POST', `~/issues/comments/${own}/reactions`, { content: '+1' });
  await owner.editComment(own, 'Forged');
  await owner.deleteComment(await agent.comment(pull, 'Gone'));
  await owner.label(pull, 'a');
  await owner.unlabel(pull, 'A');
  await owner.dismiss(pull, await owner.review(pull, 'REQUEST_CHANGES'));
  owner.forcePush('next', 'main');
  await owner.edit(pull, { title: 'New', body: 'Second', base: 'next' });
  agent.amend(pull);
  const { data } = await query(
    github,
    `pullRequest(number: 1) {
    author { __typename login } editor { login } changedFiles stack { baseRefName } baseRef { target { oid } }
    userContentEdits(first: 5) { nodes { diff deletedAt editor { login } } }
    comments(first: 5) { nodes { fullDatabaseId viewerDidAuthor editor { login } reactionGroups { content viewerHasReacted } } }
    reviews(first: 5) { nodes { state commit { oid } } }
    timelineItems(first: 20) { nodes { __typename
      ... on ReviewDismissedEvent { previousReviewState } ... on HeadRefForcePushedEvent { beforeCommit { oid } } } } }`,
  );
  expect(data.repository.pullRequest).toMatchObject({
    author: { __typename: 'Bot', login: 'agent' },
    editor: { login: 'owner' },
    changedFiles: 1,
    stack: null,
    userContentEdits: { nodes: [{ diff: 'Second' }, { diff: 'First', editor: { login: 'agent' } }] },
    comments: { nodes: [{ fullDatabaseId: String(own), viewerDidAuthor: true, editor: { login: 'owner' } }] },
    reviews: { nodes: [{ state: 'DISMISSED', commit: { oid: head } }] },
  });
  expect(data.repository.pullRequest.comments.nodes[0].reactionGroups[0]).toEqual({
    content: 'THUMBS_UP',
    viewerHasReacted: true,
  });
  expect(data.repository.pullRequest.timelineItems.nodes.map((node: any) => node.__typename).join(' ')).toBe(
    'IssueComment CommentDeletedEvent LabeledEvent UnlabeledEvent PullRequestReview ReviewDismissedEvent RenamedTitleEvent BaseRefChangedEvent HeadRefForcePushedEvent',
  );
});

test('a missing file is an error from a commit, and plain null from an expression', async () => {
  const { github } = await withPull();
  expect(await query(github, 'object(expression: "main:none") { oid }')).toEqual({
    data: { repository: { object: null } },
  });
  expect(
    await query(github, 'object(expression: "main") { ... on Commit { file(path: "none") { oid } } }'),
  ).toMatchObject({
    data: { repository: { object: { file: null } } },
    errors: [{ type: 'NOT_FOUND', path: ['repository', 'object', 'file'] }],
  });
});

test('a binary blob has no text, and a large one is cut', async () => {
  const { github } = await withPull(
    {},
    { 'd/big': 'x'.repeat(512_001), 'd/bin': { content: Buffer.from([0, 1]), mode: '100755' } },
  );
  const { data } = await query(
    github,
    `object(expression: "feature:d") { ... on Tree {
    entries { name mode type size object { ... on Blob { text isBinary isTruncated byteSize } } } } }`,
  );
  const [big, binary] = data.repository.object.entries;
  expect([big.mode, big.object.text.length, big.object.isTruncated]).toEqual([33188, 512_000, true]);
  expect(binary).toMatchObject({ mode: 33261, size: 2, object: { text: null, isBinary: true } });
});

test('the rollup is null at first, then holds the latest result of each name and suite', async () => {
  const { github, agent, pull } = await withPull();
  agent.commit(pull, { b: 'b' }, { message: 'Work\n\nCo-authored-by: A <reviewer-a@users.noreply.github.com>' });
  const fields = `object(expression: "feature") { ... on Commit { authors(first: 5) { nodes { user { login } } } signature { isValid }
    associatedPullRequests(first: 5) { nodes { number } }
    statusCheckRollup { contexts(first: 9) { nodes { ... on StatusContext { context state }
      ... on CheckRun { conclusion checkSuite { app { databaseId } workflowRun { workflow { name } } } } } } } } }`;
  expect((await query(github, fields)).data.repository.object).toMatchObject({
    statusCheckRollup: null,
    signature: null,
    associatedPullRequests: { nodes: [{ number: pull }] },
    authors: { nodes: [{ user: { login: 'agent[bot]' } }, { user: { login: 'reviewer-a' } }] },
  });
  await github.as('actions').check(pull, 'test', 'failure');
  await github.as('actions').check(pull, 'test');
  await github.as('actions', { workflow: 'Nightly' }).check(pull, 'test', 'skipped');
  await github.asApp('other-ci').status(pull, 'build', 'pending');
  expect((await query(github, fields)).data.repository.object.statusCheckRollup.contexts.nodes).toMatchObject([
    { conclusion: 'SUCCESS', checkSuite: { app: { databaseId: 15368 } } },
    { conclusion: 'SKIPPED', checkSuite: { workflowRun: { workflow: { name: 'Nightly' } } } },
    { context: 'build', state: 'PENDING' },
  ]);
  github.setPermissions('actions', { checks: 'none' });
  expect((await query(github, fields)).errors).toMatchObject([{ type: 'FORBIDDEN' }, { type: 'FORBIDDEN' }]);
});

test('a connection pages by cursor', async () => {
  const { github, owner, pull } = await withPull();
  await owner.label(pull, 'a', 'b', 'c');
  const page = async (after: string) =>
    (
      await query(
        github,
        `pullRequest(number: 1) { timelineItems(first: 2, itemTypes: [LABELED_EVENT] ${after}) {
      nodes { ... on LabeledEvent { label { name } } } pageInfo { hasNextPage endCursor } } }`,
      )
    ).data.repository.pullRequest.timelineItems;
  const { pageInfo } = await page('');
  expect(pageInfo.hasNextPage).toBe(true);
  expect(await page(`after: "${pageInfo.endCursor}"`)).toMatchObject({
    nodes: [{ label: { name: 'c' } }],
    pageInfo: { hasNextPage: false },
  });
});

test.each([
  ['pullRequests(first: 101) { nodes { number } }', /limit of 100/],
  ['pullRequests { nodes { number } }', /`first` or `last`/],
  ['nonsense', /Cannot query field/],
  ['stargazerCount', /does not implement Repository.stargazerCount/],
])('%s is refused and fails the test', async (fields, message) => {
  const { github } = await withPull();
  expect((await query(github, fields)).data).toBeUndefined();
  await expect(github.idle()).rejects.toThrow(message);
});
