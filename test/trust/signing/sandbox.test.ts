import { describe, expect, test } from 'vitest';
import { sandboxForTest } from '../../sandbox/start.ts';
import { signedComment, signersYaml, sshKey, tokenOf, warrant } from './keys.ts';

describe.each(['action', 'app'] as const)('with require_signature, under the %s', (shell) => {
  async function openPull() {
    const keys = { 'reviewer-a': sshKey(), 'reviewer-b': sshKey() };
    const policy = `require_signature: true\n${signersYaml(keys)}`;
    const github = await sandboxForTest({
      files: { 'README.md': 'Helo\n', '.github/warrant.yml': policy },
      with: shell,
    });
    const earlier = github.as('agent').commit('fix', { 'README.md': 'Hallo\n' });
    const head = github.as('agent').commit('fix', { 'README.md': 'Hello\n' });
    const pull = await github.as('agent').open('fix');
    /** The result once all is handled; then a minute passes. */
    async function settled() {
      await github.idle();
      github.advance(60);
      return github.result(pull)?.state;
    }
    await settled();
    const sign = (fields = {}, key = keys['reviewer-a']) =>
      signedComment(key, {
        repository: 'acme/demo',
        pull,
        head,
        at: github.now(),
        command: '/warrant approve',
        ...fields,
      });
    const brain = github.as('reviewer-a');
    const said = () =>
      github
        .comments(pull)
        .flatMap(({ author, body }) => (author.endsWith('[bot]') ? body : []))
        .join('\n');
    return { github, pull, keys, earlier, brain, settled, sign, said };
  }

  test("a label, a review and an unsigned command from a Brain's token block, and a signed command clears", async () => {
    const { github, pull, keys, brain, settled, said } = await openPull();
    await brain.label(pull, 'brain:approved');
    await brain.review(pull);
    await brain.comment(pull, '/warrant approve');
    expect(await settled()).toBe('pending');
    expect(said()).toContain('the policy counts only signed commands');
    expect((await brain.merge(pull)).status).toBe(405);

    const args = ['sign', 'approve', '--pr', `acme/demo#${pull}`, '--key', keys['reviewer-a'].file, '--post'];
    expect((await warrant(args, tokenOf(github, 'reviewer-a'))).status).toBe(0);
    expect(await settled()).toBe('success');
    expect((await brain.merge(pull)).status).toBe(200);
  });

  test('a signed command counts in the text of a review, unless that requests changes', async () => {
    const { pull, brain, settled, sign } = await openPull();
    await brain.review(pull, 'REQUEST_CHANGES', { body: await sign() });
    expect(await settled()).toBe('failure');
    await brain.review(pull, 'APPROVE', { body: await sign() });
    expect(await settled()).toBe('success');
  });

  test('a signature for something else, by an unlisted key, dated ahead or posted by another does not count', async () => {
    const { github, pull, keys, earlier, brain, settled, sign, said } = await openPull();
    const attempts = {
      'another repository': await sign({ repository: 'acme/other' }),
      'another pull request': await sign({ pull: pull + 1 }),
      'another head': await sign({ head: earlier }),
      'does not match its command': (await sign({ command: '/warrant approve plan' })).replace(' plan', ''),
      'not in the policy': await sign({}, sshKey()),
      'dated after the comment': await sign({ at: github.now() + 3600 }),
      'somebody else posted it': await sign({}, keys['reviewer-b']),
    };
    for (const comment of Object.values(attempts)) await brain.comment(pull, comment);
    expect(await settled()).toBe('pending');
    for (const why of Object.keys(attempts)) expect(said()).toContain(why);
    expect(github.result(pull)?.history.map(({ state }) => state)).not.toContain('success');
  });

  test('a signature posted again after a revocation does not count, even once that comment is deleted', async () => {
    const { pull, brain, settled, sign } = await openPull();
    const approval = await sign();
    await brain.comment(pull, approval.replaceAll('\n', '\r\n'));
    expect(await settled()).toBe('success');
    const revocation = await brain.comment(pull, '/warrant revoke');
    expect(await settled()).toBe('pending');
    await brain.comment(pull, approval);
    expect(await settled()).toBe('pending');
    await brain.deleteComment(revocation);
    await brain.comment(pull, approval);
    expect(await settled()).toBe('pending');
    await brain.comment(pull, await sign());
    expect(await settled()).toBe('success');
  });

  test('a token alone lifts neither a hold nor a request for changes', async () => {
    const { github, pull, keys, brain, settled, sign } = await openPull();
    const objector = github.as('reviewer-b');
    await brain.comment(pull, await sign());
    const oldUnhold = await sign({ command: '/warrant unhold' });
    github.advance(60);
    await brain.comment(pull, '/warrant hold Not before the release');
    await settled();
    await brain.unlabel(pull, 'brain:hold');
    await brain.comment(pull, '/warrant unhold');
    await brain.comment(pull, oldUnhold);
    expect(await settled()).not.toBe('success');
    await brain.comment(pull, await sign({ command: '/warrant unhold' }));
    expect(await settled()).toBe('success');

    await brain.dismiss(pull, await objector.review(pull, 'REQUEST_CHANGES'));
    await objector.review(pull);
    expect(await settled()).toBe('failure');
    await objector.comment(pull, await sign({}, keys['reviewer-b']));
    expect(await settled()).toBe('success');
  });
});
